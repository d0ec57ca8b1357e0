//! The character's own page.

use bevy::prelude::*;

use super::view::character_card;
use crate::{
    content::{Order, text},
    engine::view::{Knowledge, names, untitled},
    features::{
        controls::ui::{
            orders::{AddOrder, ButtonGroup},
            pages::run_page,
        },
        gods::ui::god_page,
        growth::ui::skills_page,
        items::ui::talents::talents_page,
        knacks::ui::knacks_page,
    },
    widgets::{Choice, Entry, Menu, Page},
};

pub fn plugin(app: &mut App) {
    app.add_page_order(Order::Character, character_page())
        .add_button(ButtonGroup::Pages, Order::Character, |it| {
            Some(text!(it, "character.character"))
        });
}

pub fn character_page() -> Page {
    run_page("Character", character_menu)
}

fn character_menu(knowledge: &Knowledge) -> Menu {
    let card = character_card(knowledge);
    let portrait = Some(names::portrait(&knowledge.content, knowledge.me.character));
    Menu {
        title: card.title.clone(),
        portrait,
        intro: untitled(card),
        entries: [
            Entry::new(
                's',
                text!(knowledge, "character.skills"),
                Choice::open(skills_page()),
            ),
            Entry::new(
                'n',
                text!(knowledge, "character.knacks"),
                Choice::open(knacks_page()),
            ),
            Entry::new(
                'a',
                text!(knowledge, "character.talents_and_devices"),
                Choice::open(talents_page()),
            ),
        ]
        .into_iter()
        .chain(knowledge.me.character.faith.map(|_| {
            Entry::new(
                'p',
                text!(knowledge, "character.your_god"),
                Choice::open(god_page()),
            )
        }))
        .collect(),
        ..default()
    }
}
