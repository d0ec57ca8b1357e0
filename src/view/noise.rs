//! How the player's noise carries, for a sandbox run to show.

use super::{Foe, Knowledge};
use crate::{grid::Cell, rules::awareness};

impl Knowledge<'_, '_> {
    /// How loud a noise made here is on each open cell that the keenest ear could hear it from.
    pub fn spread_of(&self, loudness: i32) -> impl Iterator<Item = (Cell, i32)> {
        let (rules, here) = (&self.content.rules.awareness, self.here());
        let keenest = self
            .content
            .monsters
            .values()
            .map(|it| it.senses.hearing)
            .max();
        here.disc(keenest.unwrap_or(0))
            .filter(|&cell| self.terrain(cell).is_some_and(|it| !it.solid))
            .map(move |cell| {
                (
                    cell,
                    awareness::carried(
                        rules,
                        loudness,
                        cell.distance_to(here),
                        self.has_line_to(cell),
                    ),
                )
            })
            .filter(|&(_, loudness)| loudness > 0)
    }

    pub fn heard_by(&self, foe: Foe, loudness: i32) -> i32 {
        let (rules, distance) = (
            &self.content.rules.awareness,
            foe.cell.distance_to(self.here()),
        );
        awareness::heard(
            rules,
            foe.known.kind,
            loudness,
            distance,
            self.has_line_to(foe.cell),
        )
    }
}
