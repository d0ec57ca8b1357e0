//! Ways across the map as the character knows it.

use crate::{
    content::{Sense, Stairs, TerrainDef},
    engine::{
        Action, KnownMap,
        view::{Contact, Foe, Knowledge},
    },
    features::terrain::view::risk::{risk_of_door, risk_of_swapping_with, risk_of_treading},
    grid::{Cell, path_to_nearest},
};

/// The known way to the nearest goal, round any creature that is not itself a goal.
///
/// If it can, it goes round where creatures and harmful clouds were last seen, and round doors that
/// are a risk to open. Otherwise a walk would turn away from a sleeper, lose sight of it, and turn
/// back, for ever. Whoever follows it must still ask about the risk of each step.
pub fn path(knowledge: &Knowledge, is_goal: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
    path_past(knowledge, &|_| false, is_goal)
}

/// To a cell that the player has chosen, even one that they have marked.
pub fn path_to(knowledge: &Knowledge, goal: Cell) -> Option<Vec<Cell>> {
    path_past(knowledge, &|mark| KnownMap::covers(mark, goal), |cell| {
        cell == goal
    })
}

pub fn is_stairs(knowledge: &Knowledge, cell: Cell, way: Stairs) -> bool {
    knowledge
        .floor
        .terrain(cell)
        .is_some_and(|it| it.leads(way))
}

/// To the nearest known stairs, even if they are marked.
pub fn path_to_stairs(knowledge: &Knowledge, way: Stairs) -> Option<Vec<Cell>> {
    let is_goal = |cell| is_stairs(knowledge, cell, way);
    let covers_stairs = |mark: Cell| is_goal(mark) || mark.neighbours().any(is_goal);
    path_past(knowledge, &covers_stairs, is_goal)
}

/// It keeps off every marked place but those that are waived, or that the character is in.
pub(super) fn path_past(
    knowledge: &Knowledge,
    is_waived: &dyn Fn(Cell) -> bool,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let here = knowledge.here();
    let mut marks = knowledge.floor.map.avoided.clone();
    marks.retain(|&mark| !KnownMap::covers(mark, here) && !is_waived(mark));
    // A sound, or anything sensed through a wall, comes and goes as the character walks.
    let is_sure = |contact: &Contact| {
        (contact.sense != Sense::Hearing && knowledge.is_in_view(contact))
            || here.steps_to(contact.cell) == 1
    };
    // One who is inside a wall cannot be changed places with, even as a goal.
    let is_in_a_wall = |friend: &Foe| {
        knowledge
            .floor
            .terrain(friend.cell)
            .is_some_and(|it| it.solid)
    };
    let stays_put = |friend: &Foe| {
        friend.is_resident()
            || (here.steps_to(friend.cell) == 1
                && !is_in_a_wall(friend)
                && risk_of_swapping_with(knowledge, friend.cell).is_some())
    };
    let friends = knowledge.creatures.friends().into_iter().filter(stays_put);
    let foes = knowledge.creatures.contacts().into_iter().filter(is_sure);
    let present: Vec<_> = foes
        .map(|it| it.cell)
        .chain(friends.map(|it| it.cell))
        .collect();
    let map = &knowledge.floor.map;
    let is_risky = |cell, terrain: &TerrainDef| {
        (map.creatures.contains(&cell) && !is_goal(cell))
            || map.clouds.contains(&cell)
            || ((terrain.decays.is_some() || !terrain.triggers.is_empty())
                && risk_of_treading(knowledge, cell).is_some())
            || (terrain.solid && risk_of_door(knowledge, cell).is_some())
    };
    let has_gone_round = std::cell::Cell::new(false);
    let search = |is_careful: bool| {
        let is_open = |cell| {
            if marks.iter().any(|&mark| KnownMap::covers(mark, cell)) {
                return false;
            } else if present.contains(&cell) {
                return is_goal(cell);
            }
            let Some(terrain) = knowledge.floor.terrain(cell).filter(|it| it.is_passable()) else {
                return false;
            };
            let goes_round = is_careful && is_risky(cell, terrain);
            has_gone_round.set(has_gone_round.get() || goes_round);
            !goes_round
        };
        path_to_nearest(map.area(), here, is_open, &is_goal)
    };
    search(true).or_else(|| has_gone_round.get().then(|| search(false))?)
}

/// The first step of [`path`], unless that would be a blow.
pub fn step_towards(knowledge: &Knowledge, is_goal: impl Fn(Cell) -> bool) -> Option<Action> {
    first_step(knowledge, path(knowledge, is_goal))
}

pub(super) fn first_step(knowledge: &Knowledge, path: Option<Vec<Cell>>) -> Option<Action> {
    step_onto(knowledge, *path?.first()?)
}

/// Unless that would be a blow.
pub fn step_onto(knowledge: &Knowledge, next: Cell) -> Option<Action> {
    let is_clear = knowledge
        .creatures
        .contacts()
        .iter()
        .all(|it| it.cell != next);
    let way = knowledge.here().direction_to(next)?;
    is_clear.then_some(Action::Move(way))
}
