//! The choice of a region, where the way down divides.

use bevy::prelude::*;

use crate::{
    content::{RegionDef, Stairs, Tone, capitalised, text},
    engine::{
        Action,
        view::{Card, Knowledge},
    },
    features::controls::ui::{orders::AddOrder, pages::run_page, requests::Attempt},
    widgets::{Choice, Entry, Menu, entry_keys},
};

pub fn plugin(app: &mut App) {
    app.add_question(|knowledge, action| {
        let is_at_fork = action == Action::Descend
            && knowledge.floor.terrain(knowledge.here())?.stairs == Some(Stairs::Down)
            && !knowledge.run.fork(&knowledge.content).is_empty();
        is_at_fork.then(|| run_page("Fork", fork_menu))
    });
}

fn fork_menu(knowledge: &Knowledge) -> Menu {
    let content = &*knowledge.content;
    let entry = |(id, key)| {
        let region: &RegionDef = &content[id];
        let title = capitalised(&region.name);
        let card = Card::new(&title).line(Tone::Plain, region.omen.clone().unwrap_or_default());
        Entry {
            card: Some(card),
            ..Entry::new(key, &title, Choice::of(Attempt(Action::DescendInto(id))))
        }
    };
    Menu {
        title: text!(content, "dungeon.way_divides").into(),
        intro: Card::default().line(Tone::Faint, text!(content, "dungeon.ways_meet_again")),
        entries: knowledge
            .run
            .fork(content)
            .into_iter()
            .zip(entry_keys())
            .map(entry)
            .collect(),
        ..default()
    }
}
