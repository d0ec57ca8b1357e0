//! The whole log.

use bevy::prelude::*;

use crate::{
    engine::view::Log,
    widgets::{Entry, Menu, Page},
};

pub fn messages_page() -> Page {
    Page::new("Messages", |world| messages_menu(world.resource()))
        .width(Page::WIDEST)
        .searchable()
}

fn messages_menu(log: &Log) -> Menu {
    let entries: Vec<_> = log
        .latest(usize::MAX)
        .map(|line| Entry {
            detail: format!("turn {}", line.turn),
            ..Entry::note(line.tone, line.to_string())
        })
        .collect();
    Menu {
        title: "Messages".into(),
        first: entries.len(),
        entries,
        ..default()
    }
}
