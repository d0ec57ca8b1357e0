//! What a monster does about what it knows.

mod choice;
mod routes;
mod walking;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use self::routes::Routes;
use super::{ground, movement::take_step};
use crate::{
    content::{Content, Hindrance, MonsterDef, Stat, Trait},
    grid::Cell,
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Turn, monsters_choose.in_set(Step::MonstersChoose));
}

/// What a monster can tell of any creature, itself included.
#[derive(QueryData)]
struct Creature {
    uid: &'static Uid,
    stats: &'static Stats,
    health: &'static Health,
    statuses: &'static Statuses,
    stamina: Option<&'static Stamina>,
    monster: Option<(&'static Monster, &'static Awareness)>,
    holding: Option<&'static Holding>,
    shielded: Option<&'static Shielded>,
    burnt_out: Has<BurntOut>,
    blocked: Has<Blocked>,
    spawned: Has<Spawned>,
}

#[derive(SystemParam)]
struct Surroundings<'w, 's> {
    content: Res<'w, Content>,
    sight: Res<'w, Sight>,
    creatures: Query<'w, 's, Creature>,
    spawned: Query<'w, 's, &'static Spawned>,
    areas: Query<'w, 's, &'static NoMagicArea>,
    traps: Query<'w, 's, Entity, With<Trap>>,
}

/// Lets each ready monster choose. Waits and plain steps are done here and now, in one batch;
/// the first monster to choose anything else gets the rest of this run of the schedule.
fn monsters_choose(
    mut scheduler: Scheduler,
    mut mover: Mover,
    mut moment: ResMut<Moment>,
    mut rng: ResMut<PlayRng>,
    mut routes: Local<Routes>,
    around: Surroundings,
    player: Single<Entity, With<Player>>,
) {
    if mover.map.is_changed() {
        routes.forget();
    }
    let (Some(foe_at), Ok(foe)) = (mover.cell_of(*player), around.creatures.get(*player)) else {
        return;
    };
    let traps: Vec<_> = around
        .traps
        .iter()
        .filter_map(|trap| mover.cell_of(trap))
        .collect();
    let mut lineup = Lineup::default();
    while *moment == Moment::Undecided
        && let Next::Monster(monster) = scheduler.next(&mut lineup)
        && let (Ok(me), Some(at)) = (around.creatures.get(monster), mover.cell_of(monster))
        && let Some((&Monster(kind), &awareness)) = me.monster
    {
        let stats = me.stats;
        let action = match awareness.is_asleep()
            || stats.has(Trait::Inert)
            || stats.is(Hindrance::Paralysed)
        {
            true => Action::Wait,
            false => Tactician {
                around: &around,
                kind: &around.content[kind],
                me: &me,
                at,
                foe: &foe,
                foe_at,
                map: &mover.map,
                occupancy: &mover.occupancy,
                routes: &mut routes,
                rng: &mut rng.0,
            }
            .choose(awareness),
        };
        let is_done = match action {
            Action::Wait => {
                me.stamina.is_none_or(|stamina| stamina.is_full()) || stats.is(Hindrance::Paralysed)
            }
            Action::Move(way) => {
                let is_eventful = stats.is(Hindrance::Confused)
                    || (ground::treads(stats) && traps.contains(&(at + way)));
                !is_eventful && take_step(&mut mover, monster, way, stats.gait())
            }
            _ => false,
        };
        if is_done {
            scheduler.spend(monster, TURN_ENERGY);
        } else {
            *moment = Moment::act(monster, action);
        }
    }
}

/// One waking monster, thinking.
struct Tactician<'a, 'q, 'w, 's> {
    around: &'a Surroundings<'w, 's>,
    kind: &'a MonsterDef,
    me: &'a CreatureItem<'q, 's>,
    at: Cell,
    foe: &'a CreatureItem<'q, 's>,
    /// Where the foe truly is. It acts on this only when it knows as much.
    foe_at: Cell,
    map: &'a Map,
    occupancy: &'a Occupancy,
    routes: &'a mut Routes,
    rng: &'a mut Generator,
}

impl Tactician<'_, '_, '_, '_> {
    fn choose(mut self, awareness: Awareness) -> Action {
        let goes_astray = self.me.stats.is(Hindrance::Confused)
            || (self.kind.is(Trait::Erratic) && self.one_in(3));
        let action = match awareness {
            _ if goes_astray => self.wander(),
            Awareness::Hunting {
                last_known,
                cold_for: 0,
            } if last_known == self.foe_at => self.engage(),
            Awareness::Hunting { last_known, .. } => self
                .look_after_itself()
                .or_else(|| self.approach(last_known)),
            Awareness::Fleeing { from } => self.flee(from),
            Awareness::Searching { near, .. } if self.at.steps_to(near) > 2 => self.approach(near),
            Awareness::Searching { .. } => self.wander(),
            _ if self.me.holding.is_some() => Some(Action::Release),
            _ => self.one_in(3).then(|| self.wander()).flatten(),
        };
        action.unwrap_or(Action::Wait)
    }

    fn engage(&mut self) -> Option<Action> {
        if let Some(action) = self.use_magic() {
            return Some(action);
        }
        let (gap, standoff) = (self.at.steps_to(self.foe_at), self.me.stats[Stat::Standoff]);
        // Only sometimes, or nobody of the same speed could ever catch it.
        if gap < standoff
            && self.one_in(2)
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
