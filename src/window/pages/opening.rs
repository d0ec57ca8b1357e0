//! The few words with which a run begins.

use bevy::prelude::*;

use crate::{
    content::{Tone, text},
    engine::view::{Card, Knowledge, consult_with, names},
    widgets::{Choice, Entry, Kit, Menu, Page},
};

pub fn opening_page() -> Page {
    let page = Page::new("Opening", |world| {
        consult_with::<(Knowledge, Res<Kit>), _>(world, |(knowledge, kit)| {
            opening_menu(&knowledge, &kit)
        })
        .unwrap_or_default()
    });
    page.width(Page::WIDE)
}

fn opening_menu(knowledge: &Knowledge, kit: &Kit) -> Menu {
    let (content, me) = (&*knowledge.content, knowledge.me.character);
    let calling = format!(
        "{} {}",
        content[me.species].name,
        content
            .background_wording(me.background, me.sex, me.species)
            .0
    );
    // The name goes in last, so that nothing in it is taken for a slot.
    let filled = |text: &String| {
        kit.word(text)
            .replace("{calling}", &calling)
            .replace("{name}", &me.name)
    };
    Menu {
        title: content.town.name.clone(),
        portrait: Some(names::portrait(content, me)),
        intro: kit
            .guide()
            .opening
            .iter()
            .fold(Card::default(), |card, it| {
                card.line(Tone::Plain, filled(it))
            }),
        entries: vec![Entry {
            choice: Some(Choice::back()),
            detail: text!(content, "opening.enter").into(),
            ..Entry::note(Tone::Good, text!(content, "opening.go_on"))
        }],
        ..default()
    }
}
