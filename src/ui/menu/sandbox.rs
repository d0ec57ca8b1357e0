//! The pages of a sandbox run.

use bevy::prelude::default;

use super::{Entry, Menu, Page};
use crate::{
    content::{Look, Tone, capitalised},
    grid::Cell,
    model::{Action, FloorId, Item, Wish},
    ui::input::Choice,
    view::{
        Knowledge,
        describe::{self, Card},
        names,
    },
};

/// A list of things to wish for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Catalogue {
    /// With where to put one.
    Monsters(Option<Cell>),
    Items,
    Spells,
    Floors,
}

fn wishing(wish: Wish) -> Choice {
    Choice::Perform(Action::Wish(wish))
}

pub fn menu(knowledge: &Knowledge, aim: Option<Cell>) -> Menu {
    let list =
        |key, label, catalogue| Entry::new(key, label, Choice::Open(Page::Wishes(catalogue)));
    let is_revealed = knowledge.me.omniscient.is_some();
    let reveal = if is_revealed {
        "Stop revealing"
    } else {
        "Reveal the map, each monster's awareness and your noise"
    };
    Menu {
        title: "Sandbox".into(),
        intro: Card::default().line(Tone::Faint, "Nothing here leaves bones or memory. Open this while looking to put a monster at the cursor."),
        entries: vec![
            list('m', "Make a monster", Catalogue::Monsters(aim)),
            list('i', "Take an item", Catalogue::Items),
            list('s', "Learn a spell", Catalogue::Spells),
            list('f', "Go to a floor", Catalogue::Floors),
            Entry::new('r', reveal, wishing(Wish::Reveal(!is_revealed))),
            Entry::new('g', "Gain three levels, and three of every skill", wishing(Wish::Growth)),
            Entry::new('h', "Be healed, rested and freed", wishing(Wish::Restore)),
        ],
        ..default()
    }
}

pub fn catalogue(knowledge: &Knowledge, catalogue: Catalogue) -> Menu {
    let content = &*knowledge.content;
    let entry = |name: &str, id: &str, icon: Option<Look>, card: Option<Card>, wish| Entry {
        icon,
        card,
        detail: id.into(),
        choice: Some(wishing(wish)),
        ..Entry::note(Tone::Plain, capitalised(name))
    };
    let (title, entries) = match catalogue {
        Catalogue::Monsters(aim) => (
            "Make a monster",
            Vec::from_iter(content.monsters.iter().map(|(id, it)| {
                let card = Card::default().line(
                    Tone::Plain,
                    format!("Level {}, with {} health.", it.level, it.health),
                );
                entry(
                    &it.name,
                    id.as_str(),
                    Some(it.look),
                    Some(card.line(Tone::Faint, &it.description)),
                    Wish::Monster(id, aim),
                )
            })),
        ),
        Catalogue::Items => (
            "Take an item",
            Vec::from_iter(content.items.iter().map(|(id, it)| {
                let card = Card::default().line(Tone::Faint, &it.description);
                entry(
                    &names::item(content, &default(), Item::one(id)),
                    id.as_str(),
                    Some(it.look),
                    Some(card),
                    Wish::Item(id),
                )
            })),
        ),
        Catalogue::Spells => (
            "Learn a spell",
            Vec::from_iter(content.spells.iter().map(|(id, it)| {
                entry(
                    &it.name,
                    id.as_str(),
                    Some(it.icon),
                    Some(describe::spell(knowledge, id)),
                    Wish::Spell(id),
                )
            })),
        ),
        Catalogue::Floors => {
            let floors = (0..=content.last_depth()).map(|depth| {
                let floor = FloorId::at_depth(depth);
                let detail = if floor == knowledge.run.floor {
                    "here: make it afresh"
                } else {
                    ""
                };
                entry(
                    &names::place(content, floor),
                    detail,
                    None,
                    None,
                    Wish::Floor(depth),
                )
            });
            let worlds = content
                .worlds
                .iter()
                .map(|(id, it)| entry(&it.name, id.as_str(), None, None, Wish::World(id)));
            ("Go to a floor", floors.chain(worlds).collect())
        }
    };
    Menu {
        title: title.into(),
        entries,
        ..default()
    }
}
