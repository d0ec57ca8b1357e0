//! The page for choosing where a gateway leads.

use bevy::prelude::*;

use super::view::Destinations;
use crate::{
    content::{Tone, say, text},
    engine::{
        Action, FloorId,
        view::{Card, Knowledge, names},
    },
    features::controls::ui::requests::Attempt,
    widgets::{Choice, Entry, Menu, Page, entry_keys},
};

pub fn destinations_page() -> Page {
    Page::new("Destinations", |world| {
        world
            .run_system_cached(destinations_menu)
            .unwrap_or_default()
    })
}

fn destinations_menu(knowledge: Knowledge, places: Destinations) -> Menu {
    let (content, rules) = (&*knowledge.content, &knowledge.content.rules.travelling);
    let entry = |(floor, key): (FloorId, _)| {
        Entry::new(
            key,
            names::place(content, &knowledge.run.road, floor),
            Choice::of(Attempt(Action::Travel(floor.depth()))),
        )
    };
    let about = say!(
        content,
        "travelling.it_takes_unbroken",
        turns = rules.turns,
        stamina = rules.stamina,
        percent = knowledge.me.stamina.percent()
    );
    Menu {
        title: text!(content, "travelling.travel_where").into(),
        intro: Card::default().line(Tone::Faint, about),
        entries: places
            .floors()
            .into_iter()
            .zip(entry_keys())
            .map(entry)
            .collect(),
        ..default()
    }
}
