//! The pages for memorising and forgetting.

use bevy::prelude::*;

use super::view::{can_forget_a_spell, chance_to_memorise, spell_budget, spells_on_offer, student};
use crate::{
    content::{Id, Order, SpellDef, Tone, say, text},
    engine::{
        Action, Refusal,
        view::{Card, Knowledge, listed, refusal_words},
    },
    features::{
        casting::{ui::spells_page, view::spell_card},
        controls::ui::{
            orders::{AddOrder, ButtonGroup},
            pages::{AddToPage, confirm_page, run_page},
            requests::Attempt,
        },
        gods::ui::{god_page, god_shown},
    },
    widgets::{Choice, Entry, Menu, Page, entry_keys},
};

pub fn plugin(app: &mut App) {
    app.add_page_order(Order::Memorise, memorise_page())
        .add_button(ButtonGroup::Offers, Order::Memorise, |knowledge| {
            let mut spells = spells_on_offer(knowledge).into_iter();
            spells
                .any(|it| student(knowledge).verdict(it).is_ok())
                .then_some(text!(knowledge, "books.learn"))
        })
        .add_to_page(spells_page(), add_to_spells)
        .add_to_page(god_page(), add_to_god);
}

pub fn memorise_page() -> Page {
    run_page("Memorise", memorise_menu).rows(8)
}

fn forgetting(knowledge: &Knowledge, key: char) -> Option<Entry> {
    can_forget_a_spell(knowledge).then(|| {
        Entry::new(
            key,
            text!(knowledge, "books.forget_spell"),
            Choice::open(run_page("Forget", forget_menu)),
        )
    })
}

fn add_to_spells(knowledge: &Knowledge, menu: &mut Menu) {
    menu.title += &format!(" · {}", spell_budget(knowledge));
    menu.entries.push(Entry::new(
        'M',
        text!(knowledge, "books.memorise_spell"),
        Choice::open(memorise_page()),
    ));
    menu.entries.extend(forgetting(knowledge, 'F'));
}

fn add_to_god(knowledge: &Knowledge, menu: &mut Menu) {
    let is_own = knowledge
        .me
        .character
        .faith
        .is_some_and(|it| Some(it.god) == god_shown(knowledge));
    menu.entries
        .extend(forgetting(knowledge, 'f').filter(|_| is_own));
}

fn memorise_menu(knowledge: &Knowledge) -> Menu {
    let entry = |(id, key)| {
        let (spell, why_not) = (&knowledge.content[id], student(knowledge).verdict(id).err());
        let reason = why_not.map_or("", |obstacle| {
            refusal_words(&knowledge.content, Refusal::CannotMemorise(obstacle))
        });
        let odds = why_not.map_or(
            say!(
                knowledge,
                "books.learn_chance",
                chance = chance_to_memorise(knowledge, id)
            ),
            |_| text!(knowledge, "books.cannot").into(),
        );
        Entry {
            icon: Some(spell.icon),
            tone: if why_not.is_some() {
                Tone::Faint
            } else {
                Tone::Plain
            },
            detail: say!(
                knowledge,
                "books.level_level_odds",
                level = spell.level,
                odds
            ),
            card: Some(spell_card(knowledge, id).line(Tone::Warning, reason)),
            ..Entry::new(key, &spell.name, Choice::of(Attempt(Action::Memorise(id))))
        }
    };
    let entries: Vec<_> = spells_on_offer(knowledge)
        .into_iter()
        .zip(entry_keys())
        .map(entry)
        .collect();
    let none = if entries.is_empty() {
        text!(knowledge, "books.no_book_that")
    } else {
        ""
    };
    Menu {
        title: text!(knowledge, "books.memorise").into(),
        intro: Card::default()
            .line(Tone::Source, spell_budget(knowledge))
            .line(Tone::Faint, none)
            .facts(Tone::Faint, half_watched(knowledge)),
        entries,
        ..default()
    }
}

/// "watched: Fireball 2 of 3".
fn half_watched(knowledge: &Knowledge) -> Option<String> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let begun = me.library.watched.iter().filter(|(spell, _)| {
        !me.library.has_watched(**spell, content) && !me.stats.spells.contains(spell)
    });
    listed(
        text!(content, "books.watched"),
        begun.map(|(&spell, times)| {
            say!(
                content,
                "books.spell_times_of",
                spell = content[spell].name,
                times,
                watchings = content.rules.gathering.watchings
            )
        }),
    )
}

fn forget_menu(knowledge: &Knowledge) -> Menu {
    let entry = |(&id, key): (&Id<SpellDef>, _)| {
        let spell = &knowledge.content[id];
        let question = say!(knowledge, "books.forget_only_book", spell = spell.name);
        Entry {
            icon: Some(spell.icon),
            detail: say!(knowledge, "books.level_level", level = spell.level),
            ..Entry::new(
                key,
                &spell.name,
                Choice::open(confirm_page(question, Action::Forget(id))),
            )
        }
    };
    Menu {
        title: text!(knowledge, "books.forget_which_spell").into(),
        intro: Card::default().line(Tone::Source, spell_budget(knowledge)),
        entries: knowledge
            .me
            .character
            .spells
            .iter()
            .zip(entry_keys())
            .map(entry)
            .collect(),
        ..default()
    }
}
