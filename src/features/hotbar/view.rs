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
        .places(&own(knowledge))
}

/// Every spell and talent, and each kind in the pack that is known to have a use.
pub fn shortcuts(knowledge: &Knowledge) -> Vec<Shortcut> {
    let usable = knowledge
        .me
        .pack
        .iter()
        .filter(|it| knowledge.ability(Attack::Use(it.0)).is_some());
    own(knowledge)
        .into_iter()
        .chain(usable.map(|it| it.1.kind).unique().map(Shortcut::Item))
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
