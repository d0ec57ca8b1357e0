//! Ways across the map as the character knows it.

use crate::{
    content::{Sense, Stairs},
    grid::{Cell, path_to_nearest},
    model::{Action, KnownMap},
    view::{Contact, Knowledge},
};

/// The known way to the nearest goal, round any creature that is not itself a goal.
///
/// It goes round where creatures and clouds were last seen, if it can. Otherwise a walk would turn away
/// from a sleeper, lose sight of it, and turn back, for ever.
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
    knowledge.terrain(cell).is_some_and(|it| it.leads(way))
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
    let mut marks = knowledge.map.avoided.clone();
    marks.retain(|&mark| !KnownMap::covers(mark, here) && !is_waived(mark));
    // A sound, or anything sensed through a wall, comes and goes as the character walks.
    let is_sure = |contact: &Contact| {
        (contact.sense != Sense::Hearing && knowledge.has_line_to(contact.cell))
            || here.steps_to(contact.cell) == 1
    };
    let residents = knowledge
        .friends()
        .into_iter()
        .filter(|friend| friend.is_resident());
    let present: Vec<_> = knowledge
        .contacts()
        .into_iter()
        .filter(is_sure)
        .map(|contact| contact.cell)
        .chain(residents.map(|resident| resident.cell))
        .collect();
    let avoiding = |remembered: &[Cell]| {
        let is_open = |cell| {
            let is_taken = present.contains(&cell) || remembered.contains(&cell);
            if marks.iter().any(|&mark| KnownMap::covers(mark, cell)) {
                false
            } else if is_taken {
                is_goal(cell)
            } else {
                knowledge.is_passable(cell)
            }
        };
        path_to_nearest(knowledge.map.area(), here, is_open, &is_goal)
    };
    let clouds = knowledge
        .map
        .clouds
        .iter()
        .copied()
        .filter(|&cell| !is_goal(cell));
    let remembered: Vec<_> = knowledge
        .map
        .creatures
        .iter()
        .copied()
        .chain(clouds)
        .collect();
    avoiding(&remembered).or_else(|| (!remembered.is_empty()).then(|| avoiding(&[])).flatten())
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
    let is_clear = knowledge.contacts().iter().all(|it| it.cell != next);
    let way = knowledge.here().direction_to(next)?;
    is_clear.then_some(Action::Move(way))
}
