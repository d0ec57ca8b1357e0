//! The terms of a peace, and the warnings before it is broken.

use bevy::prelude::*;

use crate::{
    content::{Condition, Slot, say},
    engine::{
        Action,
        view::{AddView, Foe, Knowledge, all_of, describe_requirement},
    },
    features::awareness::view::is_at_peace,
};

pub fn plugin(app: &mut App) {
    app.add_warning(warn);
}

/// "to be left alone, you must not have a weapon in hand".
pub fn terms_of_peace(foe: Foe) -> Option<String> {
    let (content, terms) = (foe.known.content, &foe.known.kind.tolerates);
    let terms = all_of(
        content,
        terms.iter().map(|it| describe_requirement(content, it)),
    )?;
    Some(say!(content, "tolerance.terms", terms))
}

/// Whether it is at peace only because the character has no weapon in hand.
pub fn objects_to_weapons(foe: Foe) -> bool {
    let forbids =
        |it: &Condition| matches!(it, Condition::Not(inner) if **inner == Condition::Armed);
    foe.known.kind.tolerates.iter().any(forbids)
}

fn warn(knowledge: &Knowledge, action: Action) -> Option<String> {
    let creatures = &knowledge.creatures;
    match action {
        Action::Move(way) | Action::Attack(way) => {
            let foe = creatures.contact_at(knowledge.here() + way)?.foe?;
            is_at_peace(foe).then(|| say!(knowledge, "tolerance.attack", name = foe.name()))
        }
        Action::Equip(index) => {
            let slot = knowledge.content[knowledge.me.pack.get(index)?.kind].slot?;
            let mut foes = creatures.contacts().into_iter().filter_map(|it| it.foe);
            let foe = foes.find(|&it| is_at_peace(it) && objects_to_weapons(it))?;
            matches!(slot, Slot::Weapon | Slot::Launcher)
                .then(|| say!(knowledge, "tolerance.draw", name = foe.name()))
        }
        _ => None,
    }
}
