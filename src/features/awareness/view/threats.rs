//! Which creatures are in view, and which could do harm, by what the character knows of the ground.

use bevy::prelude::*;

use super::{awareness_of, is_at_peace};
use crate::{
    content::{Shape, TerrainDef, Trait},
    engine::{
        Footprint, Gait,
        view::{Contact, Foe, Knowledge},
    },
    grid::{Cell, cells_between, path_to_nearest},
};

/// The contacts that make it unwise to do anything without thinking.
pub fn threats<'a>(knowledge: &'a Knowledge) -> Vec<Contact<'a>> {
    let mut contacts = knowledge.creatures.contacts();
    contacts.retain(|contact| {
        let is_at_hand = knowledge.here().steps_to(contact.cell) <= 1 || contact.is_attacking;
        contact.foe.map_or(is_at_hand, |foe| {
            // One that is only sensed through a wall is no reason to stop.
            let is_coming =
                || !foe.stays_put && knowledge.is_in_view(contact) && can_get_at_us(knowledge, foe);
            !foe.known.is(Trait::Inert)
                && !awareness_of(foe).is_asleep()
                && !is_at_peace(foe)
                && (is_at_hand || is_coming())
        })
    });
    contacts
}

/// By what it is known to be able to do. One that shows a new trick is a threat from then on.
fn can_get_at_us(knowledge: &Knowledge, foe: Foe) -> bool {
    let (here, from) = (knowledge.here(), foe.cell);
    let is_solid = |cell| knowledge.floor.terrain(cell).is_some_and(|it| it.solid);

    if cells_between(from, here, is_solid).all(|cell| {
        knowledge
            .floor
            .terrain(cell)
            .is_none_or(TerrainDef::is_ground)
    }) {
        return true;
    }
    let believed = knowledge.believed(foe);
    let powers = believed
        .powers
        .iter()
        .map(|&it| &knowledge.content[it].ability);
    let spells = believed
        .spells
        .iter()
        .map(|&it| &knowledge.content[it].ability);
    let reaches = |shape: Shape| {
        Footprint::trace(shape, from, here, is_solid, |cell| cell == here)
            .area
            .contains(&here)
    };
    // Ground that has never been seen may be open, unless it is behind a wall.
    let is_open = |cell: Cell| {
        cell.is_within(2 * knowledge.content.rules.detection.sight, here)
            && knowledge.floor.terrain(cell).map_or_else(
                || knowledge.floor.line_to(cell) != Some(false),
                |it| lets_through(it, believed.gait()),
            )
    };
    let is_at_companion = || {
        knowledge
            .creatures
            .companions()
            .iter()
            .any(|it| it.cell.steps_to(from) == 1)
    };
    powers.chain(spells).any(|it| reaches(it.shape))
        || is_at_companion()
        || path_to_nearest(knowledge.floor.map.area(), from, is_open, |cell| {
            cell.steps_to(here) <= 1
        })
        .is_some()
}

fn lets_through(terrain: &TerrainDef, gait: Gait) -> bool {
    let is_safe = terrain
        .hazard
        .as_ref()
        .is_none_or(|it| gait.is_safe_in(it.kind));
    let can_open = gait.opens_doors && terrain.opens_to.is_some();
    is_safe && (!terrain.solid || can_open || (gait.passes_walls && !terrain.warded))
}

/// The contacts worth attacking, best first: threats before sleepers, and near before far.
pub fn targets<'a>(knowledge: &'a Knowledge) -> Vec<Contact<'a>> {
    let threats = threats(knowledge);
    let mut contacts = knowledge.creatures.contacts();
    contacts.sort_by_key(|contact| {
        let is_threat = threats.iter().any(|threat| threat.cell == contact.cell);
        (
            !is_threat,
            !(is_threat && knowledge.here().steps_to(contact.cell) <= 1),
            !knowledge.is_in_view(contact),
            contact.foe.is_none_or(|foe| foe.known.is(Trait::Inert)),
        )
    });
    contacts
}
