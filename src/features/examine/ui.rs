//! Looking about, the whole map, and the list of what has been seen.

use bevy::prelude::*;

use super::view::finds::{Find, finds};
use crate::{
    content::{Order, Tone, say, text},
    engine::{
        StoredFloors,
        view::{Knowledge, names},
    },
    features::{
        controls::ui::{
            modes::{Controls, Gaze, Mode},
            orders::{AddOrder, ButtonGroup},
            requests::WalkTo,
        },
        items::view::item_card,
    },
    grid::Cell,
    widgets::{Choice, Entry, Menu, Page},
};

pub fn plugin(app: &mut App) {
    app.add_order(Order::Look, |knowledge, _| {
        Some(look(
            default(),
            knowledge
                .creatures
                .contacts()
                .first()
                .map_or(knowledge.here(), |it| it.cell),
        ))
    })
    .add_order(Order::Map, |knowledge, controls| {
        Some(look(
            Gaze {
                is_wide: true,
                ..controls.gaze()
            },
            controls.mode.cursor().unwrap_or(knowledge.here()),
        ))
    })
    .add_order(Order::Avoid, |knowledge, controls| {
        Some(look(
            Gaze {
                is_marking: true,
                ..controls.gaze()
            },
            controls.mode.cursor().unwrap_or(knowledge.here()),
        ))
    })
    .add_page_order(Order::Find, finds_page())
    .add_button(ButtonGroup::Looking, Order::Look, |it| {
        Some(text!(it, "examine.look"))
    })
    .add_button(ButtonGroup::Looking, Order::Find, |it| {
        Some(text!(it, "examine.find"))
    });
}

fn look(gaze: Gaze, cursor: Cell) -> Choice {
    Choice::new(move |world| {
        let mut controls = world.resource_mut::<Controls>();
        (controls.mode, controls.gaze) = (Mode::Looking { cursor }, gaze);
    })
}

fn finds_page() -> Page {
    Page::new("Finds", |world| {
        world.run_system_cached(finds_menu).unwrap_or_default()
    })
    .rows(8)
    .searchable()
}

fn finds_menu(knowledge: Knowledge, left: Res<StoredFloors>) -> Menu {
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
            _ if floor != knowledge.run.floor => {
                names::place(&knowledge.content, &knowledge.run.road, floor)
            }
            0 => text!(knowledge, "examine.here").into(),
            steps => say!(
                knowledge,
                "examine.steps_to_the",
                steps,
                bearing = names::bearing(&knowledge.content, here, cell)
            ),
        },
        card: item.map(|item| item_card(&knowledge, item)),
        choice: Some(Choice::of(WalkTo(floor, cell))),
        ..Entry::note(Tone::Plain, name)
    };
    Menu {
        title: text!(knowledge, "examine.walk_to_something").into(),
        entries: finds(&knowledge, &left).into_iter().map(entry).collect(),
        ..default()
    }
}
