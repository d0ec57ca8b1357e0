//! The page for choosing where a gateway leads.

use bevy::prelude::*;

use super::view::Destinations;
use crate::{
    content::Tone,
    engine::{
        Action, FloorId,
        view::{Card, Knowledge, names},
    },
    features::controls::ui::requests::Attempt,
    widgets::{Choice, Entry, Menu, Page},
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
    let entry = |(floor, key): (FloorId, char)| {
        Entry::new(
            key,
            names::place(content, floor),
            Choice::of(Attempt(Action::Travel(floor.depth()))),
        )
    };
    let about = format!(
        "It takes {} unbroken turns and {} stamina, and you have {}. The gateway leads back here once.",
        rules.turns,
        rules.stamina,
        knowledge.me.stamina.percent(),
    );
    Menu {
        title: "Travel where?".into(),
        intro: Card::default().line(Tone::Faint, about),
        entries: places.floors().into_iter().zip('a'..).map(entry).collect(),
        ..default()
    }
}
