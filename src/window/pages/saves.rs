//! Every saved run, for those that the title has no room for.

use bevy::prelude::*;

use super::requests::ContinueRun;
use crate::{
    content::{Content, Tone, text},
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
    let content = world.resource::<Content>();
    let entry = |SlotListing { id, label }| match label {
        Ok(label) => Entry {
            choice: Some(Choice::of(ContinueRun(id))),
            ..Entry::note(Tone::Plain, label)
        },
        Err(fault) => Entry {
            card: Some(Card::default().line(Tone::Danger, fault.to_string())),
            ..Entry::note(Tone::Danger, text!(content, "saves.save_that_does"))
        },
    };
    let home = world.resource::<Launch>().storage.home();
    Menu {
        title: text!(content, "saves.saved_games_latest").into(),
        entries: home
            .into_iter()
            .flat_map(SaveSlot::skim)
            .map(entry)
            .collect(),
        ..default()
    }
}
