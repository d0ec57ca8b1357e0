//! Help that can be searched, and the list of what has been seen.

use bevy::prelude::*;

use super::{Entry, Menu, Page};
use crate::{
    content::{HelpTopic, Order, Tone},
    ui::{
        input::{Choice, KeyCommand, KeyCommands},
        kit::Kit,
    },
    view::{
        Find, Knowledge,
        describe::{self, Card},
        names,
    },
};

pub fn topics(kit: &Kit, added: &KeyCommands, is_playing: bool) -> Menu {
    let topic = |topic: &HelpTopic| Entry {
        card: Some(topic.paragraphs.iter().fold(Card::default(), |card, it| {
            card.line(Tone::Plain, kit.word(it))
        })),
        ..Entry::note(Tone::Plain, &topic.title)
    };
    let key = |order: Order| Entry {
        detail: kit.keymap.label(order),
        card: Some(Card::default().line(Tone::Plain, kit.word(order.meaning()))),
        ..Entry::note(Tone::Faint, format!("Key: {}", order.title()))
    };
    let added_key = |command: &KeyCommand| Entry {
        detail: command.key.into(),
        card: Some(Card::default().line(Tone::Plain, &command.explanation)),
        choice: is_playing.then_some(Choice::Attempt(command.action)),
        ..Entry::note(Tone::Faint, format!("Key: {}", command.title))
    };
    let mut entries: Vec<_> = kit
        .guide()
        .help
        .values()
        .map(topic)
        .chain(Order::explained().map(key))
        .chain(added.0.iter().map(added_key))
        .collect();
    let all_keys = Entry {
        choice: Some(Choice::Open(Page::Legend)),
        ..Entry::note(Tone::Warning, "All the keys at a glance")
    };
    entries.insert(entries.len().min(1), all_keys);
    Menu {
        title: "How to play".into(),
        entries,
        ..default()
    }
}

pub fn legend(kit: &Kit, added: &KeyCommands) -> Menu {
    Menu {
        title: "Keys".into(),
        intro: Card::default().line(
            Tone::Faint,
            "Move with the arrows, Home, End and the page keys, the numpad, or a click.",
        ),
        legend: Order::explained()
            .map(|order| (kit.keymap.label(order), kit.word(order.meaning())))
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

pub fn finds(knowledge: &Knowledge) -> Menu {
    let here = knowledge.here();
    let entry = |Find {
                     name,
                     look,
                     item,
                     floor,
                     cell,
                 }| Entry {
        icon: look,
        detail: match here.steps_to(cell) {
            _ if floor != knowledge.run.floor => names::place(&knowledge.content, floor),
            0 => "here".into(),
            steps => format!("{steps} to the {}", names::bearing(here, cell)),
        },
        card: item.map(|item| describe::item(knowledge, item)),
        choice: Some(Choice::Journey(floor, cell)),
        ..Entry::note(Tone::Plain, name)
    };
    Menu {
        title: "Walk to something seen".into(),
        entries: knowledge.finds().into_iter().map(entry).collect(),
        ..default()
    }
}
