//! The page that asks what to do with something that has several uses.

use bevy::prelude::*;

use super::view::uses_at;
use crate::{
    content::{Tone, capitalised},
    engine::{
        ground_potency,
        view::{Card, Describer, Knowledge},
    },
    features::controls::ui::{pages::run_page, requests::Attempt},
    grid::Direction,
    widgets::{Choice, Entry, Menu, Page},
};

/// `None` if there is no choice to make.
pub fn uses_page(knowledge: &Knowledge, way: Direction) -> Option<Page> {
    (uses_at(knowledge, way).len() > 1).then(|| run_page("Uses", move |it| uses_menu(it, way)))
}

fn uses_menu(knowledge: &Knowledge, way: Direction) -> Option<Menu> {
    let potency = ground_potency(&knowledge.content, knowledge.run.floor);
    let entries =
        uses_at(knowledge, way)
            .into_iter()
            .zip('a'..)
            .map(|((action, deed, triggers), key)| {
                let facts = triggers
                    .iter()
                    .filter_map(|it| Describer::of(knowledge).trigger(it.0, potency));
                let title = capitalised(deed.0);
                Entry {
                    card: Some(Card::new(&title).facts(Tone::Plain, facts)),
                    ..Entry::new(key, &title, Choice::of(Attempt(action)))
                }
            });
    Some(Menu {
        title: capitalised(&knowledge.floor.terrain(knowledge.here() + way)?.name),
        entries: entries.collect(),
        ..default()
    })
}
