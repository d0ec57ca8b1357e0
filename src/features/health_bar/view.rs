//! Working out each bar from what the character knows.

use bevy::{ecs::entity::EntityHashSet, platform::collections::HashSet, prelude::*};
use std::cmp::Reverse;

use super::components::{BarColour, Bracket, HealthBar};
use crate::{
    content::{HealthBarRules, Hindrance, Sense},
    engine::{
        Elite, Gathering,
        view::{Contact, Foe, Knowledge},
    },
    features::{
        awareness::{components::Awareness, view::awareness_of},
        embrace::components::Shielded,
        packs::view::leadership,
    },
    grid::{Cell, cells_between},
};

pub fn update_bars(
    mut commands: Commands,
    knowledge: Knowledge,

    bars: Query<(Entity, &HealthBar)>,
) {
    let contacts = knowledge.creatures.everyone();
    let cells: HashSet<_> = contacts.iter().map(|contact| contact.cell).collect();
    let entities: EntityHashSet = contacts.iter().map(|contact| contact.entity).collect();
    for (lost, _) in bars.iter().filter(|(entity, _)| !entities.contains(entity)) {
        commands.entity(lost).remove::<HealthBar>();
    }
    for contact in &contacts {
        let bar = HealthBar {
            colour: contact
                .foe
                .map(|foe| colour_for(&knowledge.content.rules.health_bar, foe)),
            bracket: bracket(&knowledge, &cells, contact.cell),
            fill: contact.foe.map_or(0.0, |foe| foe.health_fraction()),
        };
        if !bars.get(contact.entity).is_ok_and(|(_, old)| *old == bar) {
            commands.entity(contact.entity).insert(bar);
        }
    }
}

fn colour_for(rules: &HealthBarRules, foe: Foe) -> BarColour {
    let is_fleeing = matches!(awareness_of(foe), Awareness::Fleeing { .. });
    [
        (awareness_of(foe).is_asleep(), BarColour::DarkBlue),
        (foe.is(Hindrance::Confused), BarColour::Brown),
        (foe.is(Hindrance::Stunned), BarColour::LightBlue),
        (
            foe.is(Hindrance::Frightened) || is_fleeing,
            BarColour::Violet,
        ),
        (!foe.is_below(100), BarColour::DarkGreen),
        (!foe.is_below(rules.light_green), BarColour::LightGreen),
        (!foe.is_below(rules.yellow), BarColour::Yellow),
        (!foe.is_below(rules.orange), BarColour::Orange),
    ]
    .into_iter()
    .find_map(|(applies, colour)| applies.then_some(colour))
    .unwrap_or(BarColour::Red)
}

/// Follows the same ray that a missile flies along, over the ground as the character knows it.
fn bracket(knowledge: &Knowledge, creatures: &HashSet<Cell>, to: Cell) -> Bracket {
    let from = knowledge.here();
    let is_solid = |cell| knowledge.floor.terrain(cell).is_some_and(|it| it.solid);

    let between = || cells_between(from, to, is_solid);
    if is_solid(to) || between().any(is_solid) {
        Bracket::Grey
    } else if between().any(|cell| creatures.contains(&cell)) {
        Bracket::White
    } else {
        Bracket::Green
    }
}

/// Every perceived foe, with what matters most first, and otherwise the nearest.
pub fn by_urgency<'a>(knowledge: &'a Knowledge) -> Vec<Contact<'a>> {
    let holders = knowledge
        .me
        .get::<Shielded>()
        .map_or(&[][..], |it| &it.holders);
    let mut contacts = knowledge.creatures.contacts();
    contacts.sort_by_cached_key(|contact| {
        let is = |wanted: &dyn Fn(Foe) -> bool| contact.foe.is_some_and(wanted);
        Reverse([
            is(&|it| it.known.kind.boss.is_some()),
            contact.sense == Sense::Weave || is(&|it| holders.contains(&it.uid)),
            is(&|it| it.get::<Gathering>().is_some()),
            is(&|it| {
                it.identity.is_some()
                    || it.get::<Elite>().is_some()
                    || leadership(knowledge, it).is_some()
            }),
            contact.foe.is_some(),
            knowledge.is_in_view(contact),
        ])
    });
    contacts
}
