//! The pages for reading, memorising, forgetting and worship.

use bevy::prelude::default;

use super::{Entry, Menu, Page, in_play::untitled, letters};
use crate::{
    content::{Book, Id, SpellDef, Tone, capitalised},
    grid::Cell,
    model::{Action, Item, PackIndex, Refusal},
    play::activity::targets,
    ui::input::Choice,
    view::{
        Attack, Knowledge,
        describe::{self, Card},
        names,
    },
};

/// What reading something in the pack does. The Tome is aimed at `target`, or else the nearest foe.
pub fn reading(knowledge: &Knowledge, index: PackIndex, target: Option<Cell>) -> Option<Choice> {
    let kind = knowledge.me.pack.get(index)?.kind;
    let item = &knowledge.content[kind];
    Some(match &item.book {
        Some(Book::Spells { .. }) if !knowledge.guises.hides(kind) => Choice::Open(Page::Memorise),
        Some(Book::Tome) => Choice::Attempt(Action::Read(
            index,
            target.or_else(|| Some(targets(knowledge).first()?.cell)),
        )),
        Some(_) => Choice::Attempt(Action::Read(index, None)),
        None if !item.scroll => return None,
        None => Choice::using(
            knowledge,
            Attack::Use(index),
            &item.usable.as_ref()?.ability,
        ),
    })
}

pub fn readables(knowledge: &Knowledge, target: Option<Cell>) -> Menu {
    let content = &*knowledge.content;
    let entry = |((index, item), key): ((_, Item), _)| {
        let name = capitalised(&names::item(content, &knowledge.guises, item));
        Some(Entry {
            icon: Some(knowledge.guises.look(item.kind, content)),
            card: Some(describe::item(knowledge, item)),
            detail: if knowledge.guises.hides(item.kind) {
                "unread"
            } else {
                ""
            }
            .into(),
            ..Entry::new(key, name, reading(knowledge, index, target)?)
        })
    };
    let entries: Vec<_> = knowledge
        .me
        .pack
        .iter()
        .zip(letters())
        .filter_map(entry)
        .collect();
    let none = if entries.is_empty() {
        "You carry no book or scroll."
    } else {
        ""
    };
    Menu {
        title: "Read what?".into(),
        intro: Card::default().line(Tone::Faint, none),
        entries,
        ..default()
    }
}

pub fn memorise(knowledge: &Knowledge) -> Menu {
    let entry = |(id, key)| {
        let (spell, why_not) = (
            &knowledge.content[id],
            knowledge.student().verdict(id).err(),
        );
        let reason = why_not.map_or("", |obstacle| {
            knowledge.words_of(Refusal::CannotMemorise(obstacle))
        });
        let odds = why_not.map_or(
            format!("learn {}", knowledge.chance_to_memorise(id)),
            |_| "cannot".into(),
        );
        Entry {
            icon: Some(spell.icon),
            tone: if why_not.is_some() {
                Tone::Faint
            } else {
                Tone::Plain
            },
            detail: format!("level {} · {odds}", spell.level),
            card: Some(describe::spell(knowledge, id).line(Tone::Warning, reason)),
            ..Entry::new(key, &spell.name, Choice::Attempt(Action::Memorise(id)))
        }
    };
    let entries: Vec<_> = knowledge
        .spells_on_offer()
        .into_iter()
        .zip(letters())
        .map(entry)
        .collect();
    let none = if entries.is_empty() {
        "No book that you carry and have read holds a new spell."
    } else {
        ""
    };
    Menu {
        title: "Memorise".into(),
        intro: Card::default()
            .line(Tone::Source, knowledge.spell_budget())
            .line(Tone::Faint, none),
        entries,
        ..default()
    }
}

pub fn forget(knowledge: &Knowledge) -> Menu {
    let entry = |(&id, key): (&Id<SpellDef>, char)| {
        let spell = &knowledge.content[id];
        let question = format!("Forget {}? Only a book can bring it back.", spell.name);
        Entry {
            icon: Some(spell.icon),
            detail: format!("level {}", spell.level),
            ..Entry::new(
                key,
                &spell.name,
                Choice::Open(Page::Confirm(question, Action::Forget(id))),
            )
        }
    };
    Menu {
        title: "Forget which spell?".into(),
        intro: Card::default().line(Tone::Source, knowledge.spell_budget()),
        entries: knowledge
            .me
            .character
            .spells
            .iter()
            .zip(letters())
            .map(entry)
            .collect(),
        ..default()
    }
}

/// The god of the altar underfoot, or else the character's own.
pub fn god(knowledge: &Knowledge) -> Menu {
    let faith = knowledge.me.character.faith;
    let Some(god) = knowledge.altar_underfoot().or(faith.map(|faith| faith.god)) else {
        let about = "You follow none. Their altars are in the dungeon: stand on one, and pray.";
        return Menu {
            title: "Gods".into(),
            intro: Card::default().line(Tone::Faint, about),
            ..default()
        };
    };
    let card = describe::god(&knowledge.content, god);
    let (title, entries) = match faith.filter(|faith| faith.god == god) {
        Some(faith) => {
            let forgetting = knowledge
                .can_forget()
                .then(|| Entry::new('f', "Forget a spell", Choice::Open(Page::Forget)));
            (
                format!("{} · {} piety", card.title, faith.piety),
                Vec::from_iter(forgetting),
            )
        }
        None => (
            card.title.clone(),
            vec![Entry::new(
                'f',
                format!("Follow {}", card.title),
                Choice::Attempt(Action::Pray),
            )],
        ),
    };
    Menu {
        title,
        intro: untitled(card),
        entries,
        ..default()
    }
}
