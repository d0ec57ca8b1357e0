//! Whether a step or a wait is harmful, as far as the character knows.

use bevy::prelude::*;

use crate::{
    content::{Hindrance, Id, Line, TerrainDef, Trigger},
    engine::{
        Action, Danger, Stats, harms_treader, set_off_by_step,
        view::{Foe, Knowledge},
    },
    features::doors::rules::{DoorMethod, best_entry},
    grid::{Cell, path_to_nearest},
};

/// A closed room of no more than this many cells is taken for a cage.
const LARGEST_CAGE: usize = 40;
/// So is nothing whose door is farther than this from its prisoner.
const CAGE_REACH: i32 = 8;

/// Why nothing should take an action for the player without asking.
#[derive(Clone, Copy)]
pub enum Risk<'a> {
    Stays,
    Enters(Danger),
    /// It is more of what the character is in, and not the shortest way out.
    GoesDeeper,
    /// A companion is where it hurts.
    CompanionStays,
    /// It would change places, and so put this companion where the character is.
    Swaps(Foe<'a>, Danger),
    /// A step onto this terrain would work a mechanism or do harm, or it will not bear weight for long.
    Treads(Id<TerrainDef>),
    /// Something gathered is about to land there.
    Marked,
    /// A foe has laid one there.
    Ward,
    /// The confused may step anywhere.
    Staggers,
    BashesDoor,
    OpensCage,
}

impl Risk<'_> {
    /// What to say on stopping for it.
    pub fn line(self) -> Line {
        match self {
            Self::Stays => Line("UnsafeToStay"),
            Self::Enters(_) | Self::GoesDeeper => Line("UnsafeToEnter"),
            Self::CompanionStays => Line("CompanionUnsafe"),
            Self::Swaps(..) => Line("UnsafeToSwap"),
            Self::Treads(_) => Line("UnsafeToTread"),
            Self::Marked => Line("AboutToStrike"),
            Self::Ward => Line("WardInTheWay"),
            Self::Staggers => Line("TooConfusedToWalk"),
            Self::BashesDoor => Line("DoorNeedsBashing"),
            Self::OpensCage => Line("DoorHoldsCreature"),
        }
    }
}

/// What a cell is known to hold for a creature with these stats.
pub fn danger_to(knowledge: &Knowledge, creature: &Stats, cell: Cell) -> Option<Danger> {
    let cloud = knowledge.floor.cloud_at(cell);
    Danger::of(
        &knowledge.content,
        knowledge.floor.map.tile(cell),
        cloud,
        creature,
    )
}

pub fn danger_at(knowledge: &Knowledge, cell: Cell) -> Option<Danger> {
    danger_to(knowledge, knowledge.me.stats, cell)
}

/// The worst that is known to come of a step or a wait. A blow is no step.
pub fn risk_of<'a>(knowledge: &'a Knowledge, action: Action) -> Option<Risk<'a>> {
    risks_of(knowledge, action).next()
}

/// All that is known to come of it, the worst first.
pub fn risks_of<'a>(knowledge: &'a Knowledge, action: Action) -> impl Iterator<Item = Risk<'a>> {
    let (to, of_staying) = match action {
        Action::Wait | Action::Release => (None, risk_of_staying(knowledge)),
        Action::Move(way) => (Some(knowledge.here() + way), None),
        _ => (None, None),
    };
    let of_stepping = to.into_iter().flat_map(move |to| {
        let is_step = move || {
            knowledge
                .creatures
                .contact_at(to)
                .is_none_or(|it| it.is_friend())
        };
        RISKS_OF_A_STEP
            .iter()
            .filter_map(move |risk| risk(knowledge, to))
            .take_while(move |_| is_step())
    });
    of_staying.into_iter().chain(of_stepping)
}

type RiskFinder = for<'a> fn(&'a Knowledge, Cell) -> Option<Risk<'a>>;

const RISKS_OF_A_STEP: [RiskFinder; 7] = [
    risk_of_entering,
    |it, to| it.floor.is_marked(to).then_some(Risk::Marked),
    |it, to| it.floor.ward_at(to)?.foe.map(|_| Risk::Ward),
    risk_of_swapping_with,
    risk_of_treading,
    |it, _| {
        it.me
            .stats
            .is(Hindrance::Confused)
            .then_some(Risk::Staggers)
    },
    risk_of_door,
];

fn risk_of_staying<'a>(knowledge: &'a Knowledge) -> Option<Risk<'a>> {
    let is_harmed = |it: &Foe| danger_to(knowledge, &knowledge.believed(*it), it.cell).is_some();
    let is_failing = knowledge
        .floor
        .map
        .tile(knowledge.here())
        .is_some_and(|it| will_give_way(knowledge, it));
    (is_failing || danger_at(knowledge, knowledge.here()).is_some())
        .then_some(Risk::Stays)
        .or(knowledge
            .floor
            .is_marked(knowledge.here())
            .then_some(Risk::Marked))
        .or_else(|| {
            knowledge
                .creatures
                .companions()
                .iter()
                .any(is_harmed)
                .then_some(Risk::CompanionStays)
        })
}

fn risk_of_entering<'a>(knowledge: &'a Knowledge, cell: Cell) -> Option<Risk<'a>> {
    let (here, danger) = (knowledge.here(), danger_at(knowledge, cell)?);
    let is_more_of_it = match (danger_at(knowledge, here), danger) {
        (Some(Danger::Ground(now)), Danger::Ground(next)) => now == next,
        (Some(Danger::Cloud(now)), Danger::Cloud(next)) => now.kind == next.kind,
        _ => false,
    };
    if !is_more_of_it {
        return Some(Risk::Enters(danger));
    }
    let is_open = |cell| knowledge.floor.terrain(cell).is_some_and(|it| !it.solid);
    let way_out = |from| {
        path_to_nearest(knowledge.floor.map.area(), from, is_open, |it| {
            danger_at(knowledge, it).is_none()
        })
    };
    (way_out(cell).map(|it| it.len()) >= way_out(here).map(|it| it.len()))
        .then_some(Risk::GoesDeeper)
}

fn will_give_way(knowledge: &Knowledge, tile: Id<TerrainDef>) -> bool {
    let content = &*knowledge.content;
    content[tile].decays.is_some()
        && content
            .stages_of(tile)
            .any(|it| Danger::of(content, Some(it), None, knowledge.me.stats).is_some())
}

pub fn risk_of_treading<'a>(knowledge: &'a Knowledge, cell: Cell) -> Option<Risk<'a>> {
    let (content, me, tile) = (
        &*knowledge.content,
        knowledge.me.stats,
        knowledge.floor.map.tile(cell)?,
    );
    let is_rash = |it: &Trigger| harms_treader(content, it, me) || it.signals().next().is_some();
    (will_give_way(knowledge, tile) || set_off_by_step(&content[tile], me).any(is_rash))
        .then_some(Risk::Treads(tile))
}

pub fn risk_of_swapping_with<'a>(knowledge: &'a Knowledge, cell: Cell) -> Option<Risk<'a>> {
    let friend = knowledge
        .creatures
        .companions()
        .into_iter()
        .find(|it| it.cell == cell)?;
    Some(Risk::Swaps(
        friend,
        danger_to(knowledge, &knowledge.believed(friend), knowledge.here())?,
    ))
}

pub fn risk_of_door<'a>(knowledge: &'a Knowledge, cell: Cell) -> Option<Risk<'a>> {
    let rules = &knowledge.content.rules.doors;
    let (entry, _) = best_entry(
        rules,
        knowledge.floor.terrain(cell)?,
        knowledge.me.stats,
        true,
    )?;
    let is_caged = |&creature: &Cell| is_caged_behind(knowledge, creature, cell);
    match entry {
        DoorMethod::Bash => Some(Risk::BashesDoor),
        _ => knowledge
            .floor
            .map
            .creatures
            .iter()
            .any(is_caged)
            .then_some(Risk::OpensCage),
    }
}

/// It goes by where a creature was last seen, so that a walk does not change its mind at each corner.
fn is_caged_behind(knowledge: &Knowledge, creature: Cell, door: Cell) -> bool {
    if creature.steps_to(door) > CAGE_REACH {
        return false;
    }
    let (mut inside, mut next) = (vec![creature], 0);
    while let Some(&cell) = inside.get(next).filter(|_| inside.len() <= LARGEST_CAGE) {
        for near in cell.neighbours() {
            if knowledge.floor.terrain(near).is_some_and(|it| !it.solid) && !inside.contains(&near)
            {
                inside.push(near);
            }
        }
        next += 1;
    }
    inside.len() <= LARGEST_CAGE
        && !inside.contains(&knowledge.here())
        && inside.iter().any(|cell| cell.steps_to(door) == 1)
}
