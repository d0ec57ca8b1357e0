//! The page for swearing on the rod.

use bevy::prelude::default;

use super::view::oath_card;
use crate::{
    content::{Tone, text},
    engine::{
        Action,
        view::{Card, Knowledge},
    },
    features::controls::ui::{pages::run_page, requests::Attempt},
    widgets::{Choice, Entry, Menu, Page, entry_keys},
};

pub fn oaths_page() -> Page {
    run_page("Oaths", oaths_menu)
}

fn oaths_menu(knowledge: &Knowledge) -> Menu {
    let content = &*knowledge.content;
    let unsworn = content
        .oaths
        .ids()
        .filter(|oath| !knowledge.me.character.oaths.contains(oath));
    let entry = |(oath, key)| {
        let card = oath_card(content, oath);
        let entry = Entry::new(key, &card.title, Choice::of(Attempt(Action::Swear(oath))));
        Entry {
            card: Some(card),
            ..entry
        }
    };
    Menu {
        title: text!(content, "oaths.swear_on_rod").into(),
        intro: Card::default().line(Tone::Faint, text!(content, "oaths.what_you_swear")),
        entries: unsworn.zip(entry_keys()).map(entry).collect(),
        ..default()
    }
}
