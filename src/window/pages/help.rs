//! Help that can be searched.

use bevy::prelude::*;

use crate::{
    content::{HelpTopic, Order, Tone, say, text},
    engine::view::Card,
    features::controls::ui::{
        key_commands::{KeyCommand, KeyCommands},
        requests::Attempt,
    },
    widgets::{Choice, Entry, Kit, Menu, Page, Screen},
    window::glossary::{Glossary, term_entry},
};

pub fn help_page() -> Page {
    let page = Page::new("Help", |world| {
        let is_playing = *world.resource::<State<Screen>>() == Screen::Playing;
        topics_menu(
            world.resource(),
            world.resource(),
            world.resource(),
            is_playing,
        )
    });
    page.width(Page::WIDE).searchable()
}

fn legend_page() -> Page {
    Page::new("Legend", |world| {
        legend_menu(world.resource(), world.resource())
    })
    .width(Page::WIDEST)
}

fn topics_menu(kit: &Kit, added: &KeyCommands, glossary: &Glossary, is_playing: bool) -> Menu {
    let topic = |topic: &HelpTopic| Entry {
        card: Some(topic.paragraphs.iter().fold(Card::default(), |card, it| {
            card.line(Tone::Plain, kit.word(it))
        })),
        ..Entry::note(Tone::Plain, &topic.title)
    };
    let key = |order: Order| Entry {
        detail: kit.keymap.label(order),
        card: Some(Card::default().line(Tone::Plain, kit.word(order.meaning(kit.language())))),
        ..Entry::note(
            Tone::Faint,
            say!(kit, "help.key_order", order = order.title(kit.language())),
        )
    };
    let added_key = |command: &KeyCommand| Entry {
        detail: command.key.into(),
        card: Some(Card::default().line(Tone::Plain, &command.explanation)),
        choice: is_playing.then_some(Choice::of(Attempt(command.action))),
        ..Entry::note(
            Tone::Faint,
            say!(kit, "help.key_command", command = command.title),
        )
    };
    let mut entries: Vec<_> = kit
        .guide()
        .help
        .values()
        .map(topic)
        .chain(Order::explained().map(key))
        .chain(added.0.iter().map(added_key))
        .chain(glossary.cards().map(term_entry))
        .collect();
    let all_keys = Entry {
        choice: Some(Choice::open(legend_page())),
        ..Entry::note(Tone::Warning, text!(kit, "help.all_keys_at"))
    };
    entries.insert(entries.len().min(1), all_keys);
    Menu {
        title: text!(kit, "help.how_to_play").into(),
        entries,
        ..default()
    }
}

fn legend_menu(kit: &Kit, added: &KeyCommands) -> Menu {
    Menu {
        title: text!(kit, "help.keys").into(),
        intro: Card::default().line(Tone::Faint, text!(kit, "help.move_with_arrows")),
        legend: Order::explained()
            .map(|order| {
                (
                    kit.keymap.label(order),
                    kit.word(order.meaning(kit.language())),
                )
            })
            .chain(
                added
                    .0
                    .iter()
                    .map(|it| (it.key.into(), it.explanation.clone())),
            )
            .collect(),
        ..default()
    }
}
