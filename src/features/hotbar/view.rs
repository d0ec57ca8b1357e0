//! What is on the hotbar, and what could be.

use itertools::Itertools;

use super::{
    components::{Hotbar, Places},
    rules::own_shortcuts,
};
use crate::engine::{
    Shortcut,
    view::{Attack, Knowledge},
};

fn own(knowledge: &Knowledge) -> Vec<Shortcut> {
    let me = &*knowledge.me;
    own_shortcuts(&knowledge.content, me.character, me.stats, me.statuses)
}

pub fn places(knowledge: &Knowledge) -> Places {
    knowledge
        .me
        .get()
        .unwrap_or(&Hotbar::default())
        .shown(&own(knowledge))
}

/// Every spell and talent, each kind in the pack that is known to have a use, and any on the hotbar that have run out.
pub fn shortcuts(knowledge: &Knowledge) -> Vec<Shortcut> {
    let usable = knowledge
        .me
        .pack
        .iter()
        .filter(|it| knowledge.ability(Attack::Use(it.0)).is_some());
    let carried = usable.map(|it| Shortcut::Item(it.1.kind));
    own(knowledge)
        .into_iter()
        .chain(carried)
        .chain(places(knowledge).into_iter().flatten())
        .unique()
        .collect()
}

/// `None` for an item of which none is left.
pub fn attack_of(knowledge: &Knowledge, shortcut: Shortcut) -> Option<Attack> {
    match shortcut {
        Shortcut::Spell(spell) => Some(Attack::plain(spell)),
        Shortcut::Talent(talent) => Some(Attack::Talent(talent)),
        Shortcut::Item(kind) => knowledge.me.pack.find(kind).map(Attack::Use),
    }
}
