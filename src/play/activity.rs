//! Exploring, travelling, resting and fighting without a key for every step.
//! They see only what the character knows.

use super::{danger_watch::RECKLESS_BELOW, paths::*};
use crate::{
    content::{Line, Pickup, Stairs, Stat, Trait},
    engine::{
        Action, FloorId, KnownItem, KnownMap,
        view::{Attack, Contact, Foe, Knowledge, warning},
    },
    features::{
        awareness::view::{
            awareness_of, is_at_peace,
            threats::{targets, threats},
        },
        books::components::Memorising,
        embrace::view::risks::is_harmless_to_embrace,
        factions::components::Membership,
        items::rules::Gatherer,
        pursuers::view::is_pursuer_near,
        terrain::view::risk::{Risk, risk_of, risk_of_door, risk_of_swapping_with},
        travelling::components::Weaving,
    },
    grid::{Cell, path_to_nearest},
};

pub use super::danger_watch::DangerWatch;

/// Resting goes on until companions have this percent of their health and stamina.
const COMPANION_RESTED: i32 = 90;
/// Resting ends after this many turns, even if something never mends.
const LONGEST_REST: u32 = 1_000;

/// Why an activity has no next action, as what to say about it.
pub type Halt = Option<Line>;

/// Something that goes on for many turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Explore(Pickup),
    /// Exploring without gathering.
    Survey,
    Travel(Cell),
    /// To a cell of any floor that has been seen, by the stairs.
    Journey(FloorId, Cell),
    /// To the nearest known stairs, without taking them.
    FindStairs(Stairs),
    /// A gateway, until it opens.
    Weave(FloorId),
    /// A spell, until it is learnt or the try fails.
    Memorise,
    /// The seal, until it is whole.
    Mend,
    Rest {
        was_holding: bool,
        turns: u32,
    },
}

impl Activity {
    pub fn rest(knowledge: &Knowledge) -> Self {
        Self::Rest {
            was_holding: knowledge.me.holding.is_some(),
            turns: 0,
        }
    }

    /// Its next action, which is never one that is known to be harmful.
    pub fn next(&mut self, knowledge: &Knowledge) -> Result<Action, Halt> {
        self.wanted(knowledge)
            .and_then(|action| unless_risky(knowledge, action))
    }

    fn wanted(&mut self, knowledge: &Knowledge) -> Result<Action, Halt> {
        let here = knowledge.here();
        let is_moving_on = matches!(
            self,
            Self::Travel(_)
                | Self::Journey(..)
                | Self::FindStairs(_)
                | Self::Weave(_)
                | Self::Memorise
        );
        if !is_moving_on
            && (!threats(knowledge).is_empty() || knowledge.floor.marked().next().is_some())
        {
            return Err(Some(Line("DangerInView")));
        }
        if !is_moving_on && is_pursuer_near(knowledge) {
            return Err(Some(Line("PursuerNear")));
        }
        match self {
            &mut Self::Explore(pickup) => wander(knowledge, &loot(knowledge, pickup), pickup)
                .and_then(|action| unless_guarded(knowledge, action)),
            Self::Survey => wander(knowledge, &[], Pickup::EVERYTHING)
                .and_then(|action| unless_guarded(knowledge, action)),
            &mut Self::Journey(floor, cell) if floor == knowledge.run.floor => {
                *self = Self::Travel(cell);
                self.next(knowledge)
            }
            Self::Journey(floor, _) => {
                let (way, action) = match floor.depth() > knowledge.run.floor.depth() {
                    true => (Stairs::Down, Action::Descend),
                    false => (Stairs::Up, Action::Ascend),
                };
                match (
                    knowledge.floor.stairs_underfoot() == Some(way),
                    warning(knowledge, action),
                ) {
                    (true, None) => Ok(action),
                    (true, Some(_)) => Err(Some(Line("YoursToChoose"))),
                    (false, _) => Self::FindStairs(way).next(knowledge),
                }
            }
            Self::Weave(to) if knowledge.me.get::<Weaving>().is_some() => {
                Ok(Action::Travel(to.depth()))
            }
            Self::Weave(_) => Err(None),
            Self::Mend if knowledge.run.outcome.is_none() => Ok(Action::Descend),
            Self::Mend => Err(None),
            Self::Memorise => knowledge
                .me
                .get::<Memorising>()
                .map(|it| Action::Memorise(it.spell))
                .ok_or(None),
            Self::Travel(goal) if *goal == here => Err(None),
            Self::Travel(goal)
                if here.steps_to(*goal) == 1
                    && knowledge
                        .creatures
                        .contact_at(*goal)
                        .is_some_and(Contact::is_friend) =>
            {
                Err(None)
            }
            Self::Travel(goal) => first_step(knowledge, path_to(knowledge, *goal))
                .ok_or_else(|| why_not(knowledge, |cell| cell == *goal, Line("NoWayKnown"))),
            Self::FindStairs(way) if is_stairs(knowledge, here, *way) => Err(None),
            Self::FindStairs(way) => first_step(knowledge, path_to_stairs(knowledge, *way))
                .ok_or_else(|| {
                    why_not(
                        knowledge,
                        |cell| is_stairs(knowledge, cell, *way),
                        Line("NoStairsKnown"),
                    )
                }),
            Self::Rest { was_holding, turns } => {
                *turns += 1;
                rest(knowledge, was_holding, *turns)
            }
        }
    }
}

fn unless_risky(knowledge: &Knowledge, action: Action) -> Result<Action, Halt> {
    risk_of(knowledge, action).map_or(Ok(action), |risk| Err(Some(risk.line())))
}

/// What to say when something that takes many turns has been broken off, and can be taken up again.
pub fn left_unfinished(knowledge: &Knowledge) -> Halt {
    let me = &knowledge.me;
    (me.get::<Memorising>().map(|_| Line("StudyPaused")))
        .or(me.get::<Weaving>().map(|_| Line("GatewayPaused")))
        .filter(|_| knowledge.run.outcome.is_none())
}

/// Blames the player's marks or whoever is in the way, if there is a way but for them.
fn why_not(knowledge: &Knowledge, is_goal: impl Fn(Cell) -> bool, otherwise: Line) -> Halt {
    let (map, is_passable) = (&knowledge.floor.map, |cell| {
        knowledge.floor.is_passable(cell)
    });
    let unmarked = path_past(knowledge, &|_| true, &is_goal);
    if !map.avoided.is_empty() && first_step(knowledge, unmarked).is_some() {
        return Some(Line("WayIsMarked"));
    }
    let Some(way) = path_to_nearest(map.area(), knowledge.here(), is_passable, is_goal) else {
        return Some(otherwise);
    };
    Some(risk_of_swapping_with(knowledge, way[0]).map_or(Line("WayIsTaken"), Risk::line))
}

/// Exploring does not walk up to something rooted that is awake.
fn unless_guarded(knowledge: &Knowledge, action: Action) -> Result<Action, Halt> {
    let is_guarded = |cell: Cell| {
        let is_waiting = |foe: Foe| {
            foe.stays_put
                && !foe.known.is(Trait::Inert)
                && !awareness_of(foe).is_asleep()
                && foe.cell.steps_to(cell) <= 1
        };
        knowledge
            .creatures
            .contacts()
            .iter()
            .any(|it| it.foe.is_some_and(is_waiting))
    };
    match action.aimed_cell(knowledge.here()) {
        Some(cell) if is_guarded(cell) && !is_guarded(knowledge.here()) => {
            Err(Some(Line("Guarded")))
        }
        _ => Ok(action),
    }
}

/// The things on the floor that the player has neither dropped nor marked.
pub fn lying_about<'a>(knowledge: &'a Knowledge) -> impl Iterator<Item = &'a KnownItem> {
    let map = &knowledge.floor.map;
    map.items.iter().filter(|known| {
        let is_marked = map
            .avoided
            .iter()
            .any(|&it| KnownMap::covers(it, known.cell));
        !known.discarded && !is_marked && knowledge.me.dreaming.is_none()
    })
}

/// Where there is something to gather, or something that must be left and has not yet been told of.
pub fn loot(knowledge: &Knowledge, pickup: Pickup) -> Vec<Cell> {
    let me = &knowledge.me;
    let gatherer = Gatherer {
        content: &knowledge.content,
        pack: me.pack,
        equipment: me.equipment,
        journal: me.journal,
        character: me.character,
        unidentified: &knowledge.unidentified,
        membership: me.get::<Membership>().filter(|_| knowledge.run.is_campaign),
    };
    let is_wanted = |known: &&KnownItem| {
        gatherer.wants(pickup, known.item)
            && (!known.passed_over || gatherer.verdict(known.item).is_ok())
    };
    lying_about(knowledge)
        .filter(is_wanted)
        .map(|known| known.cell)
        .collect()
}

/// Whether exploring has anything to find at a cell.
pub fn is_worth_a_visit(knowledge: &Knowledge, loot: &[Cell], cell: Cell) -> bool {
    let map = &knowledge.floor.map;
    let is_unknown = |cell| map.area().contains(cell) && map.tile(cell).is_none();
    loot.contains(&cell) || cell.neighbours().any(is_unknown)
}

/// The way that exploring would take, if its first step can be taken.
pub fn path_to_explore(knowledge: &Knowledge, loot: &[Cell]) -> Option<Vec<Cell>> {
    let clear_of = |creatures: &[Cell]| {
        let is_goal = |cell| {
            is_worth_a_visit(knowledge, loot, cell)
                && !knowledge.floor.map.creatures.contains(&cell)
                && creatures.iter().all(|at| at.steps_to(cell) > 1)
        };
        path(knowledge, is_goal).filter(|path| step_onto(knowledge, path[0]).is_some())
    };
    // What lies beside a creature is left for last, and for the player while it is still there.
    let in_view = || {
        knowledge
            .creatures
            .contacts()
            .into_iter()
            .filter(|it| knowledge.is_in_view(it))
            .filter_map(|it| it.foe)
    };
    let creatures = &knowledge.floor.map.creatures;
    let beside_the_harmless = || {
        let feared = in_view().filter(|it| !it.known.is(Trait::Inert));
        let feared: Vec<_> = feared.map(|it| it.cell).collect();
        (feared.len() < creatures.len()).then(|| clear_of(&feared))?
    };
    match clear_of(creatures) {
        Some(way) if way.iter().all(|&it| risk_of_door(knowledge, it).is_none()) => Some(way),
        through_a_door => beside_the_harmless().or(through_a_door),
    }
}

/// Gathers the loot, and walks to the nearest edge of the known map.
fn wander(knowledge: &Knowledge, loot: &[Cell], pickup: Pickup) -> Result<Action, Halt> {
    let (map, here) = (&knowledge.floor.map, knowledge.here());
    if loot.contains(&here) {
        return Ok(pickup.action());
    }
    first_step(knowledge, path_to_explore(knowledge, loot)).ok_or_else(|| {
        let is_passable = |cell| knowledge.floor.is_passable(cell);
        let is_goal = |cell| is_worth_a_visit(knowledge, loot, cell);
        let is_left = path_to_nearest(map.area(), here, is_passable, is_goal).is_some();
        Some(match (is_left, map.avoided.is_empty()) {
            (true, true) => Line("Guarded"),
            (true, false) => Line("ExploredButForMarks"),
            (false, _) => Line("Explored"),
        })
    })
}

fn rest(knowledge: &Knowledge, was_holding: &mut bool, turns: u32) -> Result<Action, Halt> {
    unless_risky(knowledge, Action::Wait)?;
    let me = &knowledge.me;
    let is_hurt = !me.health.is_full() && me.stats[Stat::Regeneration] > 0;
    let is_ill = me
        .statuses
        .ids()
        .any(|status| !knowledge.content[status].helpful);
    let is_weary = |it: &Foe| {
        it.is_below(COMPANION_RESTED)
            || it
                .stamina
                .is_some_and(|it| it.percent() < COMPANION_RESTED && !it.is_full())
    };
    let is_company_weary = knowledge.creatures.companions().iter().any(is_weary);
    if (is_hurt || is_ill || is_company_weary || !me.stamina.is_full()) && turns <= LONGEST_REST {
        return Ok(if me.holding.is_some() {
            Action::Release
        } else {
            Action::Wait
        });
    }

    match std::mem::take(was_holding) && is_harmless_to_embrace(knowledge) {
        true => Ok(Action::Embrace),
        false => Err(Some(Line("Rested"))),
    }
}

/// One turn of fighting the best target: a blow, a shot or a step.
pub fn fight(knowledge: &Knowledge) -> Result<Action, Halt> {
    let here = knowledge.here();
    let is_worth_it = |contact: &Contact| {
        let is_in_sight = contact.foe.is_some() && knowledge.is_in_view(contact);
        (is_in_sight || contact.is_attacking || here.steps_to(contact.cell) == 1)
            && !contact.foe.is_some_and(is_at_peace)
    };
    let target = targets(knowledge)
        .into_iter()
        .find(is_worth_it)
        .ok_or(Some(Line("NothingToFight")))?
        .cell;
    if knowledge.floor.is_marked(here) {
        return Err(Some(Line("AboutToStrike")));
    }
    if knowledge.me.health.is_below(RECKLESS_BELOW) {
        return Err(Some(Line("TooHurtToFight")));
    }
    engage(knowledge, target)
}

/// A blow or a shot at whatever is on a cell, or else a step towards it.
pub fn engage(knowledge: &Knowledge, target: Cell) -> Result<Action, Halt> {
    let here = knowledge.here();
    let attack = [Attack::Melee, Attack::Shoot]
        .into_iter()
        .find(|&attack| knowledge.reaches(attack, target));
    let approach = || {
        first_step(
            knowledge,
            path_past(knowledge, &|_| true, |cell| cell == target),
        )
    };
    let action = attack
        .map(|attack| attack.at(here, target))
        .or_else(approach)
        .or_else(|| grope_towards(knowledge, target))
        .ok_or(Some(Line("NoWayKnown")))?;
    // To go for a creature is to choose to open its cage.
    match risk_of(knowledge, action) {
        Some(Risk::OpensCage) => Ok(action),
        _ => unless_risky(knowledge, action),
    }
}

/// A step towards something that is seen across dark ground, onto a cell that is known to be safe.
fn grope_towards(knowledge: &Knowledge, target: Cell) -> Option<Action> {
    let (map, here) = (&knowledge.floor.map, knowledge.here());
    let may_be_open = |cell| {
        knowledge.floor.is_passable(cell) || (map.area().contains(cell) && map.tile(cell).is_none())
    };
    let next = *path_to_nearest(map.area(), here, may_be_open, |cell| cell == target)?.first()?;
    step_towards(knowledge, |cell| cell == next).filter(|_| knowledge.floor.is_passable(next))
}
