//! Which cells a gathered weave will strike.

use itertools::Itertools;

use crate::{
    content::Shape,
    engine::{Footprint, Map, Occupancy},
    grid::Cell,
};

/// An aim is moved no farther than this from its victim.
const MOST_ASIDE: i32 = 3;

/// A shape that is about to be let loose from one cell at whoever is on another.
pub struct Marker<'a> {
    pub map: &'a Map,
    pub occupancy: &'a Occupancy,
    pub shape: Shape,
    pub from: Cell,
    pub victim: Cell,
}

impl Marker<'_> {
    fn trace(&self, aim: Cell, victim_stays: bool) -> Footprint {
        let is_occupied =
            |cell| self.occupancy.at(cell).is_some() && (victim_stays || cell != self.victim);
        Footprint::trace(
            self.shape,
            self.from,
            aim,
            |it| self.map.is_solid(it),
            is_occupied,
        )
    }

    /// Whoever steps into its way is struck, and if its victim steps out it flies on.
    pub fn cells(&self, aim: Cell) -> Vec<Cell> {
        let traces = [self.trace(aim, true), self.trace(aim, false)];
        traces
            .into_iter()
            .flat_map(|it| [it.path, it.area])
            .flatten()
            .sorted_unstable()
            .dedup()
            .collect()
    }

    /// Whether one step would take the victim off every marked cell.
    pub fn can_step_clear(&self, aim: Cell) -> bool {
        let marked = self.cells(aim);
        self.victim
            .neighbours()
            .any(|cell| self.occupancy.is_free(self.map, cell) && !marked.contains(&cell))
    }

    /// Nobody could step out of the middle of a ball or a cone. So it is aimed to have its victim at
    /// its edge, if that catches nobody else and there is room to step.
    pub fn aim_with_a_way_out(&self) -> Cell {
        let straight = self.trace(self.victim, true).area;
        let is_fair = |&aim: &Cell| {
            let area = self.trace(aim, true).area;

            area.contains(&self.victim)
                && area
                    .iter()
                    .all(|it| self.occupancy.at(*it).is_none() || straight.contains(it))
                && self.can_step_clear(aim)
        };
        let aims = self
            .victim
            .disc(MOST_ASIDE)
            .filter(|&it| it != self.from && self.shape.range().is_some());
        aims.sorted_by_key(|it| it.squared_distance_to(self.victim))
            .find(is_fair)
            .unwrap_or(self.victim)
    }
}
