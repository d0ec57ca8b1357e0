//! The list of spells.

use bevy::prelude::*;

use super::view::{spell_card, spell_cost};
use crate::{
    content::{Id, Line, Order, SpellDef, text},
    engine::view::{Attack, Knowledge},
    features::controls::ui::{
        orders::{AddOrder, ButtonGroup},
        pages::run_page,
        requests::{TakeAim, decline},
    },
    widgets::{Choice, Entry, Menu, Page, keys_from},
};

pub fn plugin(app: &mut App) {
    // The window answers these while a spell is being aimed.
    for order in [Order::Deepen, Order::Ward] {
        app.add_order(order, |_, _| Some(decline(Line("ReadyASpellFirst"))));
    }
    app.add_page_order(Order::Spells, spells_page()).add_button(
        ButtonGroup::Abilities,
        Order::Spells,
        |it| (!it.me.stats.spells.is_empty()).then_some(text!(it, "casting.spells")),
    );
}

pub fn spells_page() -> Page {
    run_page("Spells", spells_menu).width(Page::WIDE).rows(8)
}

fn spells_menu(knowledge: &Knowledge) -> Menu {
    let content = &*knowledge.content;
    let entry = |(id, key): (Id<SpellDef>, _)| {
        let spell = &content[id];
        Entry {
            icon: Some(spell.icon),
            detail: spell_cost(knowledge, id),
            card: Some(spell_card(knowledge, id)),
            ..Entry::new(key, &spell.name, Choice::of(TakeAim(Attack::plain(id))))
        }
    };
    let keys = keys_from(('1'..='9').chain('a'..='z').chain('N'..='Z'));
    Menu {
        title: text!(content, "casting.spells").into(),
        entries: knowledge
            .me
            .stats
            .spells
            .iter()
            .copied()
            .zip(keys)
            .map(entry)
            .collect(),
        ..default()
    }
}
