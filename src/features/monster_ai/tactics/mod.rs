//! Letting each ready monster choose.

mod caution;
mod choice;
mod foes;
mod past_life;
mod routes;
mod serving;
mod walking;
mod weaving;
mod worth;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use self::{caution::CloudMap, routes::Routes};
use super::effect_worths::EffectWorths;
use crate::{
    content::{
        Content, Hindrance, MonsterDef, Stat, TacticsRules, Trait, TriggerId, TriggerOccasion,
    },
    engine::*,
    features::{
        abilities::components::Cooldowns,
        awareness::components::{Awareness, MonstersHaveMinds},
        embrace::{
            components::{BurntOut, Shielded, Strain},
            odds::SourceAccess,
        },
        ghosts::components::Ghost,
        movement::steps::take_step,
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_rule_before(call_actor, When::always(), monsters_choose);
}

/// What a monster can tell of any creature, itself included.
#[derive(QueryData)]
struct Creature {
    entity: Entity,
    uid: &'static Uid,
    stats: &'static Stats,
    health: &'static Health,
    statuses: &'static Statuses,
    stamina: Option<&'static Stamina>,
    monster: Option<(&'static Monster, &'static Awareness)>,
    perceived: Option<&'static Perceived>,
    holding: Option<&'static Holding>,
    shielded: Option<&'static Shielded>,
    ally: Option<&'static Ally>,
    channels: Has<Channeler>,
    burnt_out: Has<BurntOut>,
    held_by: Option<&'static HeldBy>,
    strain: Option<&'static Strain>,
    gathering: Option<&'static Gathering>,
    leading: Option<&'static Leading>,
    is_linked: Has<Linked>,
    route: Option<&'static Route>,
    ghost: Option<&'static Ghost>,
    cooldowns: Option<&'static Cooldowns>,
    spawned: Has<Spawned>,
}

impl CreatureItem<'_, '_> {
    /// The player, or on their side.
    fn is_friendly(&self) -> bool {
        self.monster.is_none() || self.ally.is_some()
    }
}

#[derive(SystemParam)]
struct Surroundings<'w, 's> {
    content: Res<'w, Content>,
    sight: Res<'w, Sight>,
    run: Res<'w, Run>,
    worths: Res<'w, EffectWorths>,
    creatures: Query<'w, 's, Creature>,
    spawned: Query<'w, 's, &'static Spawned>,
    source: SourceAccess<'w, 's>,
    allies: Query<'w, 's, (Entity, &'static Ally)>,
    foes: Query<'w, 's, (Entity, &'static Perceived), (With<Monster>, Without<Ally>)>,
    traps: Query<'w, 's, Entity, With<Trap>>,
    clouds: Query<'w, 's, (Entity, &'static Cloud)>,
    wards: Query<'w, 's, (Entity, &'static Ward)>,
}

/// Lets each ready monster choose. Waits and plain steps are done here and now, in one batch;
/// the first monster to choose anything else gets the rest of this pass.
fn monsters_choose(
    _minds: If<Res<MonstersHaveMinds>>,
    mut scheduler: Scheduler,
    mut mover: Mover,
    mut current: ResMut<CurrentAction>,
    mut rng: ResMut<PlayRng>,
    mut routes: Local<Routes>,
    around: Surroundings,
    // One who has stamina rests as it sleeps, which takes more than passing.
    sleepers: Query<&Awareness, Without<Stamina>>,
    player: Single<Entity, With<Player>>,
) {
    if mover.map.is_changed() {
        routes.forget();
    }
    let Some(player_at) = mover.cell_of(*player) else {
        return;
    };
    let traps: Vec<_> = around
        .traps
        .iter()
        .filter_map(|trap| mover.cell_of(trap))
        .collect();
    let clouds = around
        .clouds
        .iter()
        .filter_map(|(it, &cloud)| Some((mover.cell_of(it)?, cloud)));
    let clouds = CloudMap::new(&around.content, clouds.collect());
    let wards: Vec<_> = around
        .wards
        .iter()
        .filter_map(|(it, &ward)| Some((mover.cell_of(it)?, ward)))
        .collect();
    let mut lineup = Lineup::default();
    while *current == CurrentAction::Undecided
        && let Next::Monster(monster) = scheduler.next(&mut lineup)
    {
        if sleepers.get(monster).is_ok_and(|it| it.is_asleep()) {
            scheduler.spend(monster, TURN_ENERGY);
            continue;
        }
        let (Ok(me), Some(at)) = (around.creatures.get(monster), mover.cell_of(monster)) else {
            return;
        };
        let Some((&Monster(kind), &awareness)) = me.monster else {
            return;
        };
        let stats = me.stats;
        let is_idle = awareness.is_asleep()
            || stats.has(Trait::Inert)
            || me.is_linked
            || me.gathering.is_some()
            || stats.is(Hindrance::Paralysed)
            || me.ally.is_some_and(|ally| !ally.is_companion());
        let other = match me.ally {
            _ if is_idle => None,
            Some(&ally) => foes::of_companion(&around, &mover, &clouds, at, ally, player_at),
            None => foes::of_monster(
                &around,
                &mover,
                &clouds,
                at,
                &around.content[kind],
                awareness,
                player_at,
            )
            .or_else(|| foes::in_a_feud(&around, &mover, &clouds, at, kind, awareness, player_at)),
        };
        let (foe, foe_at) = other.unwrap_or((*player, player_at));
        let action = (!is_idle)
            .then(|| around.creatures.get(foe).ok())
            .flatten()
            .and_then(|foe| {
                let mut tactician = Tactician {
                    around: &around,
                    rules: &around.content.rules.tactics,
                    kind: &around.content[kind],
                    me: &me,
                    at,
                    foe: &foe,
                    foe_at,
                    sees_foe: other.is_some()
                        || (me.ally.is_none() && around.sight.in_view.has(at)),
                    map: &mover.map,
                    occupancy: &mover.occupancy,
                    clouds: &clouds,
                    wards: &wards,
                    is_braving: false,
                    clock: *scheduler.clock,
                    routes: &mut routes,
                    rng: &mut rng.0,
                };
                match me.ally {
                    Some(ally) => tactician.serve(ally.duty, player_at),
                    None if !foe.is_friendly() => tactician.feud(),
                    None => tactician.choose(if other.is_some() {
                        Awareness::hunting(foe_at)
                    } else {
                        awareness
                    }),
                }
            });
        // However quick it is, the player has a turn in which to answer.
        let gathered = me
            .gathering
            .filter(|it| it.turn < scheduler.clock.turn)
            .map(|it| it.action);
        let action = gathered.or(action).unwrap_or(Action::Wait);
        let is_done = match action {
            Action::Wait => {
                me.stamina.is_none_or(|stamina| stamina.is_full()) || stats.is(Hindrance::Paralysed)
            }
            Action::Move(way) => {
                let is_eventful = stats.is(Hindrance::Confused)
                    || (stats.treads() && traps.contains(&(at + way)))
                    || wards.iter().any(|it| it.0 == at + way)
                    || sets_off_a_trigger(&around.content, &mover.map, stats, at + way);
                !is_eventful && take_step(&mut mover, monster, way, stats.gait())
            }
            _ => false,
        };
        if is_done {
            scheduler.spend(monster, TURN_ENERGY);
        } else {
            *current = CurrentAction::act(monster, action);
        }
    }
}

fn sets_off_a_trigger(content: &Content, map: &Map, walker: &Stats, onto: Cell) -> bool {
    let is_own = |&it: &TriggerId| {
        content
            .trigger(it)
            .is_some_and(|it| it.on == TriggerOccasion::Steps)
    };
    walker.triggers.iter().any(is_own)
        || map
            .terrain(onto, content)
            .is_some_and(|it| set_off_by_step(it, walker).next().is_some())
}

/// One waking monster, thinking.
struct Tactician<'a, 'q, 'w, 's> {
    around: &'a Surroundings<'w, 's>,
    rules: &'a TacticsRules,
    kind: &'a MonsterDef,
    me: &'a CreatureItem<'q, 's>,
    at: Cell,
    foe: &'a CreatureItem<'q, 's>,
    /// Where the foe truly is. It acts on this only when it knows as much.
    foe_at: Cell,
    sees_foe: bool,
    map: &'a Map,
    occupancy: &'a Occupancy,
    clouds: &'a CloudMap,
    wards: &'a [(Cell, Ward)],
    /// For this turn it puts up with clouds and webs.
    is_braving: bool,
    clock: Clock,
    routes: &'a mut Routes,
    rng: &'a mut Generator,
}

impl Tactician<'_, '_, '_, '_> {
    fn choose(&mut self, awareness: Awareness) -> Option<Action> {
        if self.me.stats.is(Hindrance::Confused) {
            return self.wander().or_else(|| self.strike());
        }
        let is_hunting = matches!(awareness, Awareness::Hunting { .. });
        if let Some(step) = is_hunting
            .then(|| self.hunt_through_cloud())
            .flatten()
            .or_else(|| self.get_clear())
        {
            return Some(step);
        }
        if is_hunting && let Some(hold) = self.hold_on_foe() {
            let (at, captive) = (self.at, self.foe_at);
            let step = self
                .one_in(self.rules.wanders_one_in)
                .then(|| self.wander())
                .flatten();
            return step.filter(|it| {
                it.aimed_cell(at)
                    .is_some_and(|it| it.steps_to(captive) < hold.reach)
            });
        }
        let goes_astray = self.kind.is(Trait::Erratic) && self.one_in(self.rules.strays_one_in);
        match awareness {
            _ if goes_astray && let Some(step) = self.wander() => Some(step),
            Awareness::Hunting {
                last_known,
                cold_for: 0,
            } if last_known == self.foe_at => self.engage(),
            Awareness::Hunting { last_known, .. } => self
                .look_after_itself()
                .or_else(|| self.lay_ward(last_known))
                .or_else(|| self.approach(last_known)),
            Awareness::Fleeing { from } => self.flee(from),
            Awareness::Searching { near, .. } if self.at.steps_to(near) > 2 => self.approach(near),
            Awareness::Searching { .. } => self.wander(),
            _ if self.me.holding.is_some() => Some(Action::Release),
            _ if let Some(&route) = self.me.route => self.walk_route(route),
            _ => self
                .one_in(self.rules.wanders_one_in)
                .then(|| self.wander())
                .flatten(),
        }
    }

    fn engage(&mut self) -> Option<Action> {
        if let Some(action) = self
            .link()
            .or_else(|| self.open_as_in_life())
            .or_else(|| self.use_talent())
            .or_else(|| self.use_magic())
            .or_else(|| self.lay_ward(self.foe_at))
        {
            return Some(action);
        }
        // A leader who walked off would leave the circle behind.
        if self.me.leading.is_some()
            && self
                .at
                .is_within(self.around.content.rules.circles.reach, self.foe_at)
        {
            return self.strike();
        }
        let (gap, standoff) = (self.at.steps_to(self.foe_at), self.me.stats[Stat::Standoff]);
        // Only sometimes, or nobody of the same speed could ever catch it.
        if gap < standoff
            && self.one_in(self.rules.backs_off_one_in)
            && let Some(action) = self.retreat(self.foe_at)
        {
            return Some(action);
        }
        self.strike()
            .or_else(|| match gap <= standoff && self.has_a_shot() {
                true => None,
                false => self.close_in(),
            })
    }

    /// With nowhere to run, it turns and fights with all that it has.
    fn flee(&mut self, from: Cell) -> Option<Action> {
        self.look_after_itself()
            .or_else(|| self.retreat(from))
            .or_else(|| {
                (from == self.foe_at)
                    .then(|| self.use_magic().or_else(|| self.strike()))
                    .flatten()
            })
    }

    fn strike(&self) -> Option<Action> {
        let can_strike = self.at.steps_to(self.foe_at) == 1 && self.me.stats.blow.is_some();
        self.at
            .direction_to(self.foe_at)
            .filter(|_| can_strike)
            .map(Action::Attack)
    }

    fn one_in(&mut self, total: i32) -> bool {
        Chance::of(1, total).roll(self.rng)
    }
}
