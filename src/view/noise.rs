//! How the player's noise carries, and whom it may wake.

use super::{Foe, Knowledge, forecast::Estimate};
use crate::{
    grid::Cell,
    model::{Awareness, Chance, Fact},
    rules::awareness,
};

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
                        self.line_to(cell) != Some(false),
                    ),
                )
            })
            .filter(|&(_, loudness)| loudness > 0)
    }

    /// The chance that a step which ends where the character stands wakes a sleeper.
    pub fn wake_chance(&self, foe: Foe) -> Option<Estimate> {
        let Awareness::Asleep { depth } = foe.awareness else {
            return None;
        };
        if !foe.known.knows(Fact::Senses) {
            return Some(Estimate {
                chance: Chance::NEVER,
                is_sure: false,
            });
        }
        let rules = &self.content.rules.awareness;
        let wet = self.terrain(self.here()).is_some_and(|terrain| terrain.wet);
        let noise = awareness::step_noise(rules, self.me.stats, self.stands_in_light(), wet);
        Some(Estimate {
            chance: awareness::wake_chance(self.heard_by(foe, noise), depth),
            is_sure: self.line_to_foe(foe).is_some(),
        })
    }

    fn line_to_foe(&self, foe: Foe) -> Option<bool> {
        let is_by_eye = || {
            self.contact_at(foe.cell)
                .is_some_and(|it| it.sense.is_by_eye())
        };
        self.line_to(foe.cell)
            .or_else(|| is_by_eye().then_some(true))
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
            self.line_to_foe(foe) != Some(false),
        )
    }
}
