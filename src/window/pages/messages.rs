//! The whole log.

use bevy::prelude::*;

use crate::{
    content::{Content, say, text},
    engine::view::Log,
    widgets::{Entry, Menu, Page},
};

pub fn messages_page() -> Page {
    Page::new("Messages", |world| {
        messages_menu(world.resource(), world.resource())
    })
    .width(Page::WIDEST)
    .searchable()
}

fn messages_menu(content: &Content, log: &Log) -> Menu {
    let entries: Vec<_> = log
        .latest(usize::MAX)
        .map(|line| Entry {
            detail: say!(content, "messages.turn_turn", turn = line.turn),
            ..Entry::note(line.tone, line.to_string())
        })
        .collect();
    Menu {
        title: text!(content, "messages.messages").into(),
        first: entries.len(),
        entries,
        ..default()
    }
}
