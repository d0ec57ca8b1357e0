//! The list of spells, and the keys and slots that ready them.

use bevy::prelude::*;

use super::view::{spell_card, spell_cost};
use crate::{
    content::{Id, Line, Order, SpellDef, Tone},
    engine::view::{Attack, Knowledge},
    features::controls::ui::{
        orders::{AddOrder, ButtonGroup, HOTBAR_SLOTS, HotSlot},
        pages::run_page,
        requests::{TakeAim, decline},
    },
    widgets::{Choice, Entry, Menu, Page},
};

pub fn plugin(app: &mut App) {
    for number in 1..=u8::MAX {
        app.add_order(Order::Spell(number), move |knowledge, _| {
            let spell = knowledge.me.stats.spells.get(usize::from(number - 1));
            spell.map(|&it| Choice::of(TakeAim(Attack::plain(it))))
        });
    }
    // The window answers these while a spell is being aimed.
    for order in [Order::Deepen, Order::Ward] {
        app.add_order(order, |_, _| Some(decline(Line("ReadyASpellFirst"))));
    }
    app.add_page_order(Order::Spells, spells_page()).add_button(
        ButtonGroup::Abilities,
        Order::Spells,
        |it| (!it.me.stats.spells.is_empty()).then_some("Spells"),
    );
}

pub fn spells_page() -> Page {
    run_page("Spells", spells_menu).rows(8)
}

fn spells_menu(knowledge: &Knowledge) -> Menu {
    let content = &*knowledge.content;
    let entry = |(id, key): (Id<SpellDef>, char)| {
        let spell = &content[id];
        Entry {
            icon: Some(spell.icon),
            detail: spell_cost(knowledge, id),
            card: Some(spell_card(knowledge, id)),
            ..Entry::new(key, &spell.name, Choice::of(TakeAim(Attack::plain(id))))
        }
    };
    let keys = ('1'..='9')
        .chain('a'..='z')
        .chain('N'..='Z')
        .chain(std::iter::repeat(' '));
    Menu {
        title: "Spells".into(),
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

pub fn spell_slots(knowledge: &Knowledge, aimed: Attack) -> Vec<HotSlot> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let spell_slot = |(&spell, number)| {
        let (definition, cost) = (&content[spell], spell_cost(knowledge, spell));
        let brief = cost.rsplit(" · ").next().unwrap_or_default().to_owned();
        let overdraws = me
            .holding
            .is_some_and(|holding| holding.mana < definition.level);
        let tone = if overdraws { Tone::Danger } else { Tone::Faint };
        HotSlot {
            order: Order::Spell(number),
            icon: Some(definition.icon),
            name: definition.name.clone(),
            detail: (tone, cost, brief),
            tip: spell_card(knowledge, spell),
            is_ready: aimed.spell() == Some(spell),
        }
    };
    me.stats
        .spells
        .iter()
        .zip(1..=HOTBAR_SLOTS)
        .map(spell_slot)
        .collect()
}
