//! Where the bot goes when nothing threatens it: on, home to the town, or through a doorway.

use super::{
    ground::Mechanisms,
    power,
    preference::seeded_rank,
    set_pieces,
    town::{self, Town},
    walk::Walk,
};
use crate::{
    content::{Effect, HazardKind, Portal, Stairs, digest},
    engine::{Action, FloorId, view::Knowledge},
    features::{
        casting::spells::knows_weave,
        companions::view::stragglers,
        dungeon::view::is_dead_floor,
        embrace::view::source_reach,
        oaths::view::oaths_allow,
        portals::{rules::far_waystone, view::can_pass},
        travelling::view::gateway_here,
    },
    grid::{Cell, path_to_nearest},
    play::{
        activity::is_worth_a_visit,
        paths::{is_stairs, step_towards},
    },
};

/// After this many turns on one floor, it makes for the stairs.
const TURNS_PER_FLOOR: u64 = 1_500;
/// After this many turns with no new depth, it drops every errand and presses on.
const OVERDUE: u64 = 4_000;
/// From then on, it tries the straight way and the careful way by turns, each for this long.
const EACH_WAY: u64 = 200;
/// It works a lever or a winch no more often than this, unless it is shut in.
const MECHANISM_TRIES: u32 = 3;
/// It waits this long at the stairs for a companion.
const LONGEST_WAIT: u32 = 40;
/// It climbs no more floors than this to reach the town or a waystone.
const WORTH_THE_CLIMB: i32 = 3;
/// It looks for something that bars the way on for this long before it tries the way again.
const PATROL: u64 = 60;
/// It tries the arches from this level, or as soon as it may if it is blocked.
const SEASONED: i32 = 12;

/// What it remembers from floor to floor.
#[derive(Debug, Default)]
pub struct Journey {
    /// The deepest floor that it had reached when it was last in the town.
    last_in_town: i32,
    is_homeward: bool,
    /// The deepest floor, and the turn on which it got there.
    advance: (i32, u64),
    visit: Visit,
}

#[derive(Debug, Default)]
struct Visit {
    floor: Option<FloorId>,
    since: u64,
    waited: u32,
    /// The turn on which it last tried to leave. If that is now, it was refused.
    tried_on: Option<u64>,
    patrols_until: u64,
    is_explored: bool,
    is_swimming: bool,
    mechanisms: Mechanisms,
    walk: Walk,
}

impl Journey {
    pub fn next(&mut self, knowledge: &Knowledge, town: Town) -> Option<Action> {
        let (run, turn) = (&knowledge.run, knowledge.clock.turn);
        if self.visit.floor != Some(run.floor) {
            self.visit = Visit {
                floor: Some(run.floor),
                since: turn,
                ..Visit::default()
            };
            if self.advance.0 < run.deepest {
                self.advance = (run.deepest, turn);
            }
            self.is_homeward |= self.has_business(knowledge, town);
        }
        if self.visit.tried_on == Some(turn) {
            self.visit.patrols_until = turn + PATROL;
        }
        if let Some(step) = self.visit.walk.go_on(knowledge) {
            return Some(step);
        }
        let action = match run.floor {
            FloorId::Dream(_) => return self.visit.walk.explore(knowledge).or(Some(Action::Wake)),
            _ if turn < self.visit.patrols_until => {
                return self
                    .visit
                    .walk
                    .explore(knowledge)
                    .or_else(|| patrol(knowledge));
            }
            FloorId::Town => {
                (self.last_in_town, self.is_homeward) = (run.deepest, false);
                leave_town(knowledge, &mut self.visit.walk)
            }
            FloorId::World(..) if self.has_lingered(knowledge) => self
                .visit
                .walk
                .take_stairs(knowledge, Stairs::Up)
                .or_else(|| self.visit.walk.take_stairs(knowledge, Stairs::Down)),
            FloorId::World(..) => self
                .visit
                .walk
                .explore(knowledge)
                .or_else(|| self.visit.walk.take_stairs(knowledge, Stairs::Down)),
            FloorId::Dungeon(depth) => self.in_the_dungeon(knowledge, town, depth),
        };
        if matches!(
            action,
            Some(Action::Descend | Action::DescendInto(_) | Action::Ascend | Action::EnterGateway)
        ) {
            self.visit.waited += 1;
            if self.visit.waited <= LONGEST_WAIT && !stragglers(knowledge).is_empty() {
                return None;
            }
            self.visit.tried_on = Some(turn);
        }
        action
    }

    /// Once it has set out across deep water, it does not turn back for the nearer shore.
    pub fn swim_on(&mut self, knowledge: &Knowledge) -> Option<Action> {
        self.visit.is_swimming &= is_deep_water(knowledge, knowledge.here());
        self.visit.is_swimming.then(|| swim_out(knowledge))?
    }

    pub fn is_overdue(&self, knowledge: &Knowledge) -> bool {
        self.advance.0 == knowledge.run.deepest && knowledge.clock.turn > self.advance.1 + OVERDUE
    }

    /// Careful ways go round the creatures that it senses, and those change as it walks, so they can lead in a ring.
    fn is_done_with_care(&self, knowledge: &Knowledge) -> bool {
        self.is_overdue(knowledge) && (knowledge.clock.turn / EACH_WAY).is_multiple_of(2)
    }

    fn has_lingered(&self, knowledge: &Knowledge) -> bool {
        knowledge.clock.turn > self.visit.since + TURNS_PER_FLOOR
    }

    /// It shops once for each region, and goes back between times only for something pressing.
    fn has_business(&self, knowledge: &Knowledge, town: Town) -> bool {
        let (content, run) = (&*knowledge.content, &knowledge.run);
        let waystone = far_waystone(content, run).unwrap_or(0);
        let is_near = run.floor.depth() - waystone <= WORTH_THE_CLIMB
            || knows_weave(content, knowledge.me.stats, Effect::Travel);
        let is_due = self.last_in_town < waystone
            || (is_near
                && self.last_in_town < run.deepest
                && town::is_needed_in_town(knowledge, town));
        run.is_campaign && is_due && oaths_allow(knowledge, Action::Ascend)
    }

    fn in_the_dungeon(&mut self, knowledge: &Knowledge, town: Town, depth: i32) -> Option<Action> {
        if self.is_homeward {
            if let Some(action) = through(knowledge, &mut self.visit.walk, |portal| {
                portal == Portal::Waystone
            })
            .or_else(|| power::travel_home(knowledge))
            .or_else(|| self.visit.walk.take_stairs(knowledge, Stairs::Up))
            .or_else(|| self.visit.walk.explore(knowledge))
            .filter(|_| !self.is_overdue(knowledge))
            {
                return Some(action);
            }
            (self.last_in_town, self.is_homeward) = (knowledge.run.deepest, false);
        }
        if self.is_done_with_care(knowledge)
            && !is_stairs(knowledge, knowledge.here(), Stairs::Down)
            && let Some(step) = barge(knowledge)
        {
            return Some(step);
        }
        let is_powerless = source_reach(knowledge).is_some() && is_dead_floor(knowledge);
        let is_in_haste = self.has_lingered(knowledge)
            || is_powerless
            || power::is_maddened(knowledge)
            || depth < knowledge.run.deepest;
        let haste = is_in_haste
            .then(|| self.visit.walk.take_stairs(knowledge, Stairs::Down))
            .flatten();
        haste
            .or_else(|| self.visit.walk.explore(knowledge))
            .or_else(|| set_pieces::claim_reward(knowledge))
            .or_else(|| set_pieces::open_grave(knowledge).filter(|_| !self.is_overdue(knowledge)))
            .or_else(|| self.visit.mechanisms.work(knowledge, MECHANISM_TRIES))
            .or_else(|| {
                if !std::mem::replace(&mut self.visit.is_explored, true)
                    && self.has_business(knowledge, town)
                {
                    self.is_homeward = true;
                    return None;
                }
                through(knowledge, &mut self.visit.walk, |portal| {
                    matches!(portal, Portal::Into(_))
                })
                .or_else(|| self.visit.walk.take_stairs(knowledge, Stairs::Down))
                .or_else(|| barge(knowledge))
                // It may have shut itself in.
                .or_else(|| self.visit.mechanisms.work(knowledge, u32::MAX))
                .or_else(|| swim_out(knowledge).inspect(|_| self.visit.is_swimming = true))
            })
    }
}

/// Where the way divides it chooses by the seed, so that a sweep of seeds tries every road.
pub fn at_a_fork(knowledge: &Knowledge, action: Action) -> Action {
    let run = &knowledge.run;
    let fork = (action == Action::Descend).then(|| run.fork(&knowledge.content));

    fork.into_iter()
        .flatten()
        .min_by_key(|it| seeded_rank(knowledge, it.as_str()))
        .map_or(action, Action::DescendInto)
}

fn leave_town(knowledge: &Knowledge, walk: &mut Walk) -> Option<Action> {
    let is_ready = knowledge.me.stats.level >= SEASONED
        || source_reach(knowledge).is_some_and(|reach| reach.blocked);
    through(knowledge, walk, |portal| {
        is_ready && matches!(portal, Portal::Into(_))
    })
    .or_else(|| walk.step_through(knowledge, gateway_here(knowledge)?))
    .or_else(|| through(knowledge, walk, |portal| portal == Portal::Waystone))
    .or_else(|| walk.take_stairs(knowledge, Stairs::Down))
    .or_else(|| barge(knowledge))
}

/// Takes a known portal that is open to it, or a step towards one.
fn through(
    knowledge: &Knowledge,
    walk: &mut Walk,
    is_wanted: impl Fn(Portal) -> bool,
) -> Option<Action> {
    let is_open = |portal| is_wanted(portal) && can_pass(knowledge, portal);
    let cell = knowledge
        .floor
        .map
        .find(|tile| knowledge.content[tile].portal.is_some_and(is_open))?;
    walk.step_through(knowledge, cell)
}

/// Walks to one known place after another.
fn patrol(knowledge: &Knowledge) -> Option<Action> {
    let places: Vec<_> = knowledge
        .floor
        .map
        .tiles()
        .map(|(cell, _)| cell)
        .filter(|&cell| knowledge.floor.is_passable(cell))
        .collect();
    let leg = digest((knowledge.clock.turn / (PATROL / 2)).to_le_bytes());
    let goal = *places.get(leg as usize % places.len().max(1))?;
    step_towards(knowledge, |cell| cell == goal)
}

/// With every way on blocked, heads through whatever is in the way.
fn barge(knowledge: &Knowledge) -> Option<Action> {
    head_on(knowledge, |cell| knowledge.floor.is_passable(cell))
}

/// A fight can leave it on the far side of deep water.
fn swim_out(knowledge: &Knowledge) -> Option<Action> {
    head_on(knowledge, |cell| {
        knowledge.floor.is_passable(cell) || is_deep_water(knowledge, cell)
    })
}

fn is_deep_water(knowledge: &Knowledge, cell: Cell) -> bool {
    knowledge
        .floor
        .terrain(cell)
        .is_some_and(|it| it.hazard_kind() == Some(HazardKind::Water))
}

fn head_on(knowledge: &Knowledge, can_enter: impl Fn(Cell) -> bool) -> Option<Action> {
    let (map, here) = (&knowledge.floor.map, knowledge.here());
    let leads_on = |cell| {
        is_worth_a_visit(knowledge, &[], cell)
            || knowledge
                .floor
                .terrain(cell)
                .is_some_and(|it| it.leads(Stairs::Down))
    };
    let path = path_to_nearest(map.area(), here, can_enter, leads_on)?;
    here.direction_to(*path.first()?).map(Action::Move)
}
