//! What a monster does about what it knows.

use bevy::{ecs::query::QueryData, prelude::*};
use rand::seq::IndexedRandom;

use super::{embrace, movement::take_step, routes::Routes};
use crate::{
    content::{Ability, Content, Effect, Hindrance, MonsterDef, Shape, Stat, Trait},
    grid::{Cell, Direction},
    model::*,
};

/// Below this percent of its health, a channeler will risk burning out.
const DESPERATE_BELOW: i32 = 30;

pub fn plugin(app: &mut App) {
    app.add_systems(Turn, monsters_choose.in_set(Step::MonstersChoose));
}

#[derive(QueryData)]
struct Mind {
    monster: &'static Monster,
    awareness: &'static Awareness,
    stats: &'static Stats,
    health: &'static Health,
    statuses: &'static Statuses,
    stamina: Option<&'static Stamina>,
    holding: Option<&'static Holding>,
    shielded: Option<&'static Shielded>,
    burnt_out: Has<BurntOut>,
    blocked: Has<Blocked>,
}

/// Lets each ready monster choose. Waits and plain steps are done here and now, in one batch;
/// the first monster to choose anything else gets the rest of this run of the schedule.
fn monsters_choose(
    mut scheduler: Scheduler,
    mut mover: Mover,
    mut moment: ResMut<Moment>,
    mut rng: ResMut<PlayRng>,
    mut routes: Local<Routes>,
    content: Res<Content>,
    player: Single<Entity, With<Player>>,
    minds: Query<Mind>,
    areas: Query<&NoMagicArea>,
) {
    if mover.map.is_changed() {
        routes.forget();
    }
    let Some(foe) = mover.cell_of(*player) else {
        return;
    };
    let mut lineup = Lineup::default();
    while *moment == Moment::Undecided
        && let Next::Monster(monster) = scheduler.next(&mut lineup)
        && let (Ok(mind), Some(at)) = (minds.get(monster), mover.cell_of(monster))
    {
        let kind = &content[mind.monster.0];
        let no_magic = areas.iter().any(|area| area.0.contains(&at));
        let action = match mind.awareness.is_asleep() || kind.is(Trait::Inert) {
            true => Action::Wait,
            false => Tactician {
                content: &content,
                kind,
                mind: &mind,
                at,
                foe,
                no_magic,
                mover: &mover,
                routes: &mut routes,
                rng: &mut rng.0,
            }
            .choose(),
        };
        let is_done = match action {
            Action::Wait => mind.stamina.is_none_or(|stamina| stamina.is_full()),
            Action::Move(way) => {
                !mind.stats.is(Hindrance::Confused) && take_step(&mut mover, monster, way)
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
struct Tactician<'a, 'w, 's, 'q, 'r> {
    content: &'a Content,
    kind: &'a MonsterDef,
    mind: &'a MindItem<'q, 'r>,
    at: Cell,
    /// Where the player truly is. It acts on this only when it knows as much.
    foe: Cell,
    no_magic: bool,
    mover: &'a Mover<'w, 's>,
    routes: &'a mut Routes,
    rng: &'a mut Generator,
}

impl Tactician<'_, '_, '_, '_, '_> {
    fn choose(mut self) -> Action {
        let goes_astray = self.mind.stats.is(Hindrance::Confused)
            || (self.kind.is(Trait::Erratic) && self.one_in(3));
        let action = match *self.mind.awareness {
            _ if goes_astray => self.wander(),
            Awareness::Hunting {
                last_known,
                cold_for: 0,
            } if last_known == self.foe => self.engage(),
            Awareness::Hunting { last_known, .. } => self.approach(last_known),
            Awareness::Fleeing { from } => self.retreat(from).or_else(|| self.strike()),
            Awareness::Searching { near, .. } if self.at.steps_to(near) > 2 => self.approach(near),
            Awareness::Searching { .. } => self.wander(),
            _ if self.mind.holding.is_some() => Some(Action::Release),
            _ => self.one_in(3).then(|| self.wander()).flatten(),
        };
        action.unwrap_or(Action::Wait)
    }

    fn engage(&mut self) -> Option<Action> {
        let is_crowded = self.at.steps_to(self.foe) < self.mind.stats[Stat::Standoff];
        if let Some(action) = self.use_power().or_else(|| self.channel()) {
            return Some(action);
        }
        // Only sometimes, or nobody of the same speed could ever catch it.
        if is_crowded
            && self.one_in(2)
            && let Some(action) = self.retreat(self.foe)
        {
            return Some(action);
        }
        let holds_ground = self.at.steps_to(self.foe) <= self.mind.stats[Stat::Standoff]
            && self
                .mind
                .stats
                .powers
                .iter()
                .any(|power| self.is_useful(&power.ability));
        self.strike().or_else(|| {
            if holds_ground {
                None
            } else {
                self.approach(self.foe)
            }
        })
    }

    fn strike(&self) -> Option<Action> {
        let can_strike = self.at.steps_to(self.foe) == 1 && self.mind.stats.blow.is_some();
        self.at
            .direction_to(self.foe)
            .filter(|_| can_strike)
            .map(Action::Attack)
    }

    fn use_power(&mut self) -> Option<Action> {
        let mut powers = self.mind.stats.powers.iter();
        let index = powers
            .position(|power| self.is_useful(&power.ability) && self.is_moved_to(power.frequency));
        index.map(|index| Action::UsePower(index, self.foe))
    }

    fn channel(&mut self) -> Option<Action> {
        let (content, mind) = (self.content, self.mind);
        let mana = mind
            .holding
            .map_or(mind.stats[Stat::Capacity], |holding| holding.mana);
        let mut spells = mind.stats.spells.clone();
        spells.retain(|&spell| content[spell].level <= mana);
        if spells.is_empty() {
            return mind.holding.map(|_| Action::Release);
        }
        spells.retain(|&spell| self.is_useful(&content[spell].ability));
        if spells.is_empty() || !self.is_moved_to(content.rules.casting.monster_frequency) {
            return None;
        }
        if mind.holding.is_some() {
            return spells
                .choose(self.rng)
                .map(|&spell| Action::Cast(spell, Some(self.foe)));
        }
        let reach = embrace::Reach {
            no_magic: self.no_magic,
            burnt_out: mind.burnt_out,
            shield: mind.shielded.map_or(0, |shield| shield.points()),
            stamina: mind.stamina?.percent(),
            blocked: mind.blocked,
        };
        let odds = embrace::odds(&content.rules.source, reach).ok()?;
        let dares = !odds.of_burnout().is_possible() || mind.health.is_below(DESPERATE_BELOW);
        dares.then_some(Action::Embrace)
    }

    /// Whether an ability would hurt the player and nobody else, or help its user.
    fn is_useful(&self, ability: &Ability) -> bool {
        if ability.shape == Shape::Caster {
            return ability.effects.iter().any(|effect| match *effect {
                Effect::Inflict { status, .. } => {
                    self.content[status].helpful && !self.mind.statuses.has(status)
                }
                Effect::Blink { .. } => self.at.steps_to(self.foe) == 1,
                Effect::Heal(_) => self.mind.health.is_below(50),
                _ => false,
            });
        }
        let is_harmful = |effect: &Effect| {
            matches!(
                effect,
                Effect::Damage { .. }
                    | Effect::Inflict { .. }
                    | Effect::Tire(_)
                    | Effect::Push { .. }
            )
        };
        let is_occupied = |cell| self.mover.occupancy.at(cell).is_some();
        let is_solid = |cell| self.mover.map.is_solid(cell);
        let area = Footprint::trace(ability.shape, self.at, self.foe, is_solid, is_occupied).area;
        ability.effects.iter().any(is_harmful)
            && area
                .into_iter()
                .filter(|&cell| is_occupied(cell))
                .eq([self.foe])
    }

    fn approach(&mut self, goal: Cell) -> Option<Action> {
        let (at, mover) = (self.at, self.mover);
        if self.kind.is(Trait::Rooted) || at == goal {
            return None;
        }
        let route = self
            .routes
            .to(goal, self.kind.is(Trait::OpensDoors), &mover.map);
        let is_vacant = |way: &Direction| mover.occupancy.at(at + *way).is_none();
        let nearest = |way: &Direction| (at + *way).squared_distance_to(goal);
        // With the way ahead taken, stepping sideways lets a pack surround its prey.
        let sidestep = || {
            let keeps_distance =
                |way: &Direction| route.get(at).is_some() && route.get(at + *way) == route.get(at);
            Direction::ALL
                .into_iter()
                .filter(keeps_distance)
                .filter(is_vacant)
                .min_by_key(nearest)
        };
        route
            .downhill(at)
            .filter(is_vacant)
            .min_by_key(nearest)
            .or_else(sidestep)
            .map(Action::Move)
    }

    /// `None` when it is cornered.
    fn retreat(&mut self, from: Cell) -> Option<Action> {
        let (at, ways) = (self.at, self.free_ways());
        let route = self.routes.to(from, true, &self.mover.map);
        let here = route.get(at)?;
        let away = ways
            .into_iter()
            .filter(|&way| route.get(at + way).is_none_or(|there| there > here));
        away.max_by_key(|&way| (at + way).squared_distance_to(from))
            .map(Action::Move)
    }

    fn wander(&mut self) -> Option<Action> {
        self.free_ways().choose(self.rng).copied().map(Action::Move)
    }

    fn free_ways(&self) -> Vec<Direction> {
        let can_go =
            |&way: &Direction| !self.kind.is(Trait::Rooted) && self.mover.is_free(self.at + way);
        Direction::ALL.into_iter().filter(can_go).collect()
    }

    fn is_moved_to(&mut self, frequency: i32) -> bool {
        let out_of = if self.mind.stats.is(Hindrance::Stunned) {
            200
        } else {
            100
        };
        Chance::of(frequency, out_of).roll(self.rng)
    }

    fn one_in(&mut self, total: i32) -> bool {
        Chance::of(1, total).roll(self.rng)
    }
}
