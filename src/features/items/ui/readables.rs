//! The books and scrolls that can be read.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Book, ItemGroup, Tone, capitalised, text},
    engine::{
        Action, Item, PackIndex,
        view::{Attack, Card, Knowledge, names},
    },
    features::{
        awareness::view::threats::targets,
        books::ui::memorise_page,
        controls::ui::{
            pages::run_page,
            requests::{Attempt, aim_or_use},
        },
        items::view::item_card,
    },
    grid::Cell,
    widgets::{Choice, Entry, Menu, Page, entry_keys},
};

/// The pack by group and then by name, with the key that each thing has on every page.
pub fn lettered(knowledge: &Knowledge) -> impl Iterator<Item = ((PackIndex, Item), Option<char>)> {
    let content = &*knowledge.content;
    let place = |&(_, item): &(_, Item)| {
        (
            ItemGroup::of(&content[item.kind]),
            names::item(content, &knowledge.unidentified, Item::one(item.kind)).to_string(),
        )
    };
    knowledge
        .me
        .pack
        .iter()
        .sorted_by_cached_key(place)
        .zip(entry_keys())
}

/// The Tome would be aimed at `target`.
pub fn readables_page(target: Option<Cell>) -> Page {
    run_page("Read", move |it| readables_menu(it, target)).rows(8)
}

/// What reading something in the pack does. The Tome is aimed at `target`, or else the nearest foe.
pub fn reading_choice(
    knowledge: &Knowledge,
    index: PackIndex,
    target: Option<Cell>,
) -> Option<Choice> {
    let kind = knowledge.me.pack.get(index)?.kind;
    let item = &knowledge.content[kind];
    Some(match &item.book {
        Some(Book::Spells { .. }) if !knowledge.unidentified.hides(kind) => {
            Choice::open(memorise_page())
        }
        Some(Book::Tome) => Choice::of(Attempt(Action::Read(
            index,
            target.or_else(|| Some(targets(knowledge).first()?.cell)),
        ))),
        Some(_) => Choice::of(Attempt(Action::Read(index, None))),
        None if !item.scroll => return None,
        None => aim_or_use(
            knowledge,
            Attack::Use(index),
            &item.usable.as_ref()?.ability,
        ),
    })
}

fn readables_menu(knowledge: &Knowledge, target: Option<Cell>) -> Menu {
    let content = &*knowledge.content;
    let entry = |((index, item), key): ((_, Item), _)| {
        let name = capitalised(&names::item(content, &knowledge.unidentified, item));
        Some(Entry {
            icon: Some(knowledge.unidentified.look(item.kind, content)),
            card: Some(item_card(knowledge, item)),
            detail: if knowledge.unidentified.hides(item.kind) {
                text!(content, "items.unread")
            } else {
                ""
            }
            .into(),
            ..Entry::new(key, name, reading_choice(knowledge, index, target)?)
        })
    };
    let entries: Vec<_> = lettered(knowledge).filter_map(entry).collect();
    let none = if entries.is_empty() {
        text!(content, "items.you_carry_no")
    } else {
        ""
    };
    Menu {
        title: text!(content, "items.read_what").into(),
        intro: Card::default().line(Tone::Faint, none),
        entries,
        ..default()
    }
}
