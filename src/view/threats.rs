//! Which creatures are in view, and which could do harm, by what the character knows of the ground.

use super::{Contact, Foe, Knowledge};
use crate::{
    content::{Shape, TerrainDef, Trait},
    grid::{Cell, cells_between, path_to_nearest},
    model::{Footprint, Gait},
};

impl Knowledge<'_, '_> {
    /// Whether nothing but darkness hides a cell. `None` if that depends on ground never seen.
    pub fn line_to(&self, cell: Cell) -> Option<bool> {
        let here = self.here();
        if self.sees(cell) || !here.is_within(self.content.rules.detection.sight, cell) {
            return Some(self.sees(cell));
        }
        let is_opaque = |cell| self.terrain(cell).is_some_and(|it| it.opaque);
        let mut is_known = true;
        for between in cells_between(here, cell, is_opaque) {
            if is_opaque(between) {
                return Some(false);
            }
            is_known &= self.map.tile(between).is_some();
        }
        is_known.then_some(true)
    }

    /// Whether it is known that no wall hides a creature.
    pub fn is_in_view(&self, contact: &Contact) -> bool {
        contact.sense.is_by_eye() || self.line_to(contact.cell) == Some(true)
    }

    /// The contacts that make it unwise to do anything without thinking.
    pub fn threats(&self) -> Vec<Contact<'_>> {
        let mut contacts = self.contacts();
        contacts.retain(|contact| {
            let is_at_hand = self.here().steps_to(contact.cell) <= 1 || contact.is_attacking;
            contact.foe.map_or(is_at_hand, |foe| {
                // One that is only sensed through a wall is no reason to stop.
                let is_coming =
                    || !foe.stays_put && self.is_in_view(contact) && self.can_get_at_us(foe);
                !foe.known.is(Trait::Inert)
                    && !foe.awareness.is_asleep()
                    && (is_at_hand || is_coming())
            })
        });
        contacts
    }

    /// By what it is known to be able to do. One that shows a new trick is a threat from then on.
    fn can_get_at_us(&self, foe: Foe) -> bool {
        let (here, from) = (self.here(), foe.cell);
        let is_solid = |cell| self.terrain(cell).is_some_and(|it| it.solid);

        if cells_between(from, here, is_solid)
            .all(|cell| self.terrain(cell).is_none_or(TerrainDef::is_ground))
        {
            return true;
        }
        let believed = self.believed(foe);
        let powers = believed.powers.iter().map(|&it| &self.content[it].ability);
        let spells = believed.spells.iter().map(|&it| &self.content[it].ability);
        let reaches = |shape: Shape| {
            Footprint::trace(shape, from, here, is_solid, |cell| cell == here)
                .area
                .contains(&here)
        };
        // Ground that has never been seen may be open, unless it is behind a wall.
        let is_open = |cell: Cell| {
            cell.is_within(2 * self.content.rules.detection.sight, here)
                && self.terrain(cell).map_or_else(
                    || self.line_to(cell) != Some(false),
                    |it| lets_through(it, believed.gait()),
                )
        };
        let is_at_companion = || {
            self.companions()
                .iter()
                .any(|it| it.cell.steps_to(from) == 1)
        };
        powers.chain(spells).any(|it| reaches(it.shape))
            || is_at_companion()
            || path_to_nearest(self.map.area(), from, is_open, |cell| {
                cell.steps_to(here) <= 1
            })
            .is_some()
    }
}

fn lets_through(terrain: &TerrainDef, gait: Gait) -> bool {
    let is_safe = terrain
        .hazard
        .as_ref()
        .is_none_or(|it| gait.is_safe_in(it.kind));
    let can_open = gait.opens_doors && terrain.opens_to.is_some();
    is_safe && (!terrain.solid || can_open || (gait.passes_walls && !terrain.warded))
}
