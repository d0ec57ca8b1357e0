//! An effect that works on cells does nothing in a list that reaches only a creature.

use super::Checklist;
use crate::content::{Content, Effect};

pub fn check(content: &Content, list: &mut Checklist) {
    let mut check = |file, id, field: &'static [&'static str], effects: &[Effect]| {
        list.file(file);
        list.entry(id);
        list.require_of(
            field,
            !effects.iter().any(|it| it.is_on_cells()),
            "one of these effects works on cells, so it can only be part of an ability, such as a trigger's",
        );
    };
    for (id, monster) in content.monsters.iter() {
        if let Some(blow) = &monster.blow {
            check("data/monsters.ron", id.as_str(), &["blow"], &blow.effects);
        }
    }
    for (id, item) in content.items.iter() {
        if let Some(weapon) = &item.weapon {
            check(
                "data/items.ron",
                id.as_str(),
                &["weapon"],
                &weapon.blow.effects,
            );
        }
    }
    for (id, status) in content.statuses.iter() {
        check(
            "data/statuses.ron",
            id.as_str(),
            &["each_turn"],
            &status.each_turn,
        );
    }
    for (id, trap) in content.traps.iter() {
        check("data/traps.ron", id.as_str(), &["effects"], &trap.effects);
    }
    for (id, cloud) in content.clouds.iter() {
        check("data/clouds.ron", id.as_str(), &["effects"], &cloud.effects);
    }
    for (id, terrain) in content.terrain.iter() {
        if let Some(hazard) = &terrain.hazard {
            check(
                "data/terrain.ron",
                id.as_str(),
                &["hazard"],
                &hazard.effects,
            );
        }
        for reaction in terrain.reacts.values() {
            check(
                "data/terrain.ron",
                id.as_str(),
                &["reacts"],
                &reaction.effects,
            );
        }
    }
}
