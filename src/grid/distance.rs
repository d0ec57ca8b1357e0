//! Walking distances, shared by everything that heads for the same place.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::{Area, Cell, Direction, Grid};

const UNREACHED: u16 = u16::MAX;

/// The number of steps from each cell to the nearest goal.
#[derive(Clone, Debug)]
pub struct DistanceMap(Grid<u16>);

impl DistanceMap {
    /// Floods outwards from `goals`, through open cells, for at most `limit` steps.
    pub fn new(
        area: Area,
        goals: impl IntoIterator<Item = Cell>,
        limit: u16,
        is_open: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut steps = Grid::filled(area, UNREACHED);
        let mut frontier: VecDeque<_> = goals.into_iter().map(|goal| (goal, 0)).collect();
        for &(goal, _) in &frontier {
            steps.set(goal, 0);
        }
        while let Some((cell, distance)) = frontier.pop_front() {
            if distance >= limit.min(UNREACHED - 1) {
                break;
            }
            for next in cell.neighbours() {
                if steps.get(next) == Some(UNREACHED) && is_open(next) {
                    steps.set(next, distance + 1);
                    frontier.push_back((next, distance + 1));
                }
            }
        }
        Self(steps)
    }

    /// Floods everything that can be reached from `goals`.
    pub fn unlimited(
        area: Area,
        goals: impl IntoIterator<Item = Cell>,
        is_open: impl Fn(Cell) -> bool,
    ) -> Self {
        Self::new(area, goals, u16::MAX, is_open)
    }

    pub fn get(&self, cell: Cell) -> Option<i32> {
        self.0
            .get(cell)
            .filter(|&steps| steps != UNREACHED)
            .map(i32::from)
    }

    /// The ways from `from` that lead nearer a goal, straight steps first.
    pub fn downhill(&self, from: Cell) -> impl Iterator<Item = Direction> {
        let here = self.get(from).unwrap_or(i32::MAX);
        Direction::ALL
            .into_iter()
            .filter(move |&way| self.get(from + way).is_some_and(|there| there < here))
    }
}

/// The shortest walk from `from` to the nearest other cell that is a goal, without `from`.
///
/// It stops at the first goal, so it is far cheaper than a whole [`DistanceMap`].
pub fn path_to_nearest(
    area: Area,
    from: Cell,
    is_open: impl Fn(Cell) -> bool,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let mut came_from = Grid::filled(area, None);
    came_from.set(from, Some(from));
    let mut frontier = VecDeque::from([from]);
    while let Some(cell) = frontier.pop_front() {
        if cell != from && is_goal(cell) {
            let back = |&cell: &Cell| {
                came_from
                    .get(cell)
                    .flatten()
                    .filter(|&before| before != from)
            };
            let mut path: Vec<_> = std::iter::successors(Some(cell), back).collect();
            path.reverse();
            return Some(path);
        }
        for next in cell.neighbours() {
            if came_from.get(next) == Some(None) && is_open(next) {
                came_from.set(next, Some(cell));
                frontier.push_back(next);
            }
        }
    }
    None
}

/// The cheapest way in straight steps from any of `starts` to a goal, goal first. It bends as
/// little as it can. `cost` is that of entering a cell, or `None` where that cannot be done.
pub fn cheapest_path(
    area: Area,
    starts: impl IntoIterator<Item = Cell>,
    cost: impl Fn(Cell) -> Option<i32>,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    const BEND_COST: i32 = 3;
    let mut came_from = Grid::filled(area, None);
    let mut frontier: BinaryHeap<_> = starts
        .into_iter()
        .map(|start| (Reverse(0), start, start, None))
        .collect();
    while let Some((Reverse(spent), cell, previous, heading)) = frontier.pop() {
        if came_from.get(cell) != Some(None) {
            continue;
        }
        came_from.set(cell, Some(previous));
        if is_goal(cell) {
            let back = |&cell: &Cell| {
                came_from
                    .get(cell)
                    .flatten()
                    .filter(|&before| before != cell)
            };
            return Some(std::iter::successors(Some(cell), back).collect());
        }
        for &way in Direction::ALL[..4]
            .iter()
            .filter(|&&way| came_from.get(cell + way) == Some(None))
        {
            if let Some(cost) = cost(cell + way) {
                let bend = if heading == Some(way) { 0 } else { BEND_COST };
                frontier.push((Reverse(spent + cost + bend), cell + way, cell, Some(way)));
            }
        }
    }
    None
}
