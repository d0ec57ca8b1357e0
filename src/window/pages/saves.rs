//! Every saved run, for those that the title has no room for.

use bevy::prelude::*;

use super::requests::ContinueRun;
use crate::{
    content::Tone,
    engine::view::Card,
    store::{SaveSlot, SlotListing},
    widgets::{Choice, Entry, Menu, Page},
    window::launch::Launch,
};

pub fn saves_page() -> Page {
    Page::new("Saves", |world| saves_menu(world))
        .width(Page::WIDE)
        .rows(15)
        .searchable()
}

fn saves_menu(world: &World) -> Menu {
    let entry = |SlotListing { id, label }| match label {
        Ok(label) => Entry {
            choice: Some(Choice::of(ContinueRun(id))),
            ..Entry::note(Tone::Plain, label)
        },
        Err(fault) => Entry {
            card: Some(Card::default().line(Tone::Danger, fault.to_string())),
            ..Entry::note(Tone::Danger, "A save that does not open")
        },
    };
    let home = world.resource::<Launch>().storage.home();
    Menu {
        title: "Saved games, latest first".into(),
        entries: home
            .into_iter()
            .flat_map(SaveSlot::skim)
            .map(entry)
            .collect(),
        ..default()
    }
}
