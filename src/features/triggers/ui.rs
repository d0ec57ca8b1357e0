//! The page that asks what to do with something that has several uses.

use bevy::prelude::*;

use super::view::uses_at;
use crate::{
    content::{Tone, Trigger, TriggerId, Words, capitalised, conjugate, say, text},
    engine::{
        Action, Item, ground_potency,
        view::{Card, Describer, Knowledge, describe_requirement},
    },
    features::{
        controls::ui::orders::AddOrder,
        controls::ui::{pages::run_page, requests::Attempt},
        items::view::item_card,
        story::view::with_facts,
    },
    grid::Direction,
    widgets::{Choice, Entry, Menu, Page, entry_keys},
};

pub fn plugin(app: &mut App) {
    app.add_question(|knowledge, action| match action {
        Action::Move(way) => uses_page(knowledge, way),
        _ => None,
    });
}

/// `None` if there is no choice to make.
fn uses_page(knowledge: &Knowledge, way: Direction) -> Option<Page> {
    (uses_at(knowledge, way).len() > 1).then(|| run_page("Uses", move |it| uses_menu(it, way)))
}

fn uses_menu(knowledge: &Knowledge, way: Direction) -> Option<Menu> {
    let (content, potency) = (
        &*knowledge.content,
        ground_potency(&knowledge.content, knowledge.run.floor),
    );
    let entry = |((action, deed, triggers), key): ((_, Words, Vec<(TriggerId, &Trigger)>), _)| {
        let card = match triggers
            .iter()
            .find_map(|it| Some((it.1.gift()?, &it.1.when)))
        {
            Some((gift, when)) => {
                let unmet = when
                    .iter()
                    .filter(|it| !with_facts(knowledge, |facts| facts.holds(it)));
                item_card(knowledge, Item::one(gift)).facts(
                    Tone::Danger,
                    unmet.map(|it| {
                        say!(
                            content,
                            "triggers.you_first",
                            requirement = describe_requirement(content, it)
                        )
                    }),
                )
            }
            None => Card::new(capitalised(conjugate(deed.0, false))).facts(
                Tone::Plain,
                triggers
                    .iter()
                    .filter_map(|it| Describer::of(knowledge).trigger(it.0, potency)),
            ),
        };
        let entry = Entry::new(key, &card.title, Choice::of(Attempt(action)));
        Entry {
            card: Some(card),
            ..entry
        }
    };
    let uses = uses_at(knowledge, way);
    let are_gifts = uses
        .iter()
        .flat_map(|it| &it.2)
        .all(|it| it.1.gift().is_some());
    Some(Menu {
        title: capitalised(&knowledge.floor.terrain(knowledge.here() + way)?.name),
        intro: Card::default().line(
            Tone::Plain,
            if are_gifts {
                text!(content, "triggers.choose_one")
            } else {
                ""
            },
        ),
        entries: uses.into_iter().zip(entry_keys()).map(entry).collect(),
        ..default()
    })
}
