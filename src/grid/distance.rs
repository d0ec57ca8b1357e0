//! Walking distances, shared by everything that heads for the same place.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::{Area, Cell, Direction, Grid};

const UNREACHED: u16 = u16::MAX;
/// Found not to be open, so that it is not asked about again.
const CLOSED: u16 = u16::MAX - 1;

/// The number of steps from each cell to the nearest goal.
#[derive(Clone, Debug)]
pub struct DistanceMap {
    steps: Grid<u16>,
    frontier: VecDeque<(Cell, u16)>,
}

impl DistanceMap {
    /// A map that has reached only its goals so far.
    pub fn unspread(area: Area, goals: impl IntoIterator<Item = Cell>) -> Self {
        let mut steps = Grid::filled(area, UNREACHED);
        let frontier: VecDeque<_> = goals.into_iter().map(|goal| (goal, 0)).collect();
        for &(goal, _) in &frontier {
            steps.set(goal, 0);
        }
        Self { steps, frontier }
    }

    /// Floods on through open cells, for at most `limit` steps from the goals. Given a `walker`,
    /// it stops once it has every cell that is no farther than theirs.
    pub fn spread(&mut self, limit: u16, walker: Option<Cell>, is_open: impl Fn(Cell) -> bool) {
        while let Some(&(cell, distance)) = self.frontier.front() {
            let enough = walker.and_then(|walker| self.steps.get(walker));
            if distance >= limit.min(enough.unwrap_or(UNREACHED)).min(CLOSED - 1) {
                return;
            }
            self.frontier.pop_front();
            for next in cell.neighbours() {
                if self.steps.get(next) != Some(UNREACHED) {
                    continue;
                }
                if is_open(next) {
                    self.steps.set(next, distance + 1);
                    self.frontier.push_back((next, distance + 1));
                } else {
                    self.steps.set(next, CLOSED);
                }
            }
        }
    }

    /// Floods everything that can be reached from `goals`.
    pub fn unlimited(
        area: Area,
        goals: impl IntoIterator<Item = Cell>,
        is_open: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut map = Self::unspread(area, goals);
        map.spread(u16::MAX, None, is_open);
        map
    }

    pub fn get(&self, cell: Cell) -> Option<i32> {
        self.steps
            .get(cell)
            .filter(|&steps| steps < CLOSED)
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
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Untried,
        /// Closed, or the start.
        Tried,
        Entered(Direction),
    }

    let mut marks = Grid::filled(area, Mark::Untried);
    marks.set(from, Mark::Tried);
    let mut frontier = VecDeque::with_capacity(64);
    frontier.push_back(from);
    while let Some(cell) = frontier.pop_front() {
        for way in Direction::ALL {
            let next = cell + way;
            if marks.get(next) != Some(Mark::Untried) {
                continue;
            }
            if !is_open(next) {
                marks.set(next, Mark::Tried);
                continue;
            }
            marks.set(next, Mark::Entered(way));
            if is_goal(next) {
                let back = |&cell: &Cell| match marks.get(cell)? {
                    Mark::Entered(way) => Some(cell - way).filter(|&before| before != from),
                    _ => None,
                };
                let mut path: Vec<_> = std::iter::successors(Some(next), back).collect();
                path.reverse();
                return Some(path);
            }
            frontier.push_back(next);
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
