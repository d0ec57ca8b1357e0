//! The bestiary, its index by letter, and the recall of one kind.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::view::{prose::recall, recall_of};
use crate::{
    content::{Content, Id, Line, Look, MonsterDef, Order, Tone, capitalised, say, text},
    engine::{
        Deed, MonsterMemory,
        view::{Card, Describer, Knowledge, Recollection, consult, untitled},
    },
    features::controls::ui::{orders::AddOrder, pages::run_page, requests::decline},
    grid::Cell,
    widgets::{Choice, Entry, Menu, Page, Screen, shortened},
};

pub fn plugin(app: &mut App) {
    app.add_page_order(Order::Bestiary, bestiary_page(None))
        .add_page_order(Order::RecallByLetter, letters_page())
        .add_order(Order::Recall, |knowledge, controls| {
            let foe = knowledge
                .creatures
                .contact_at(controls.mode.cursor()?)
                .and_then(|it| it.foe);
            Some(foe.map_or(decline(Line("NothingToRecall")), |it| {
                Choice::open(recall_at_page(it.cell))
            }))
        });
}

/// Every kind met, or those of one letter.
pub fn bestiary_page(letter: Option<char>) -> Page {
    Page::new("Bestiary", move |world| bestiary_menu(world, letter)).searchable()
}

fn letters_page() -> Page {
    Page::new("Letters", |world| letters_menu(world)).on_key(|_, key, _| {
        let letter = key
            .menu_key()
            .filter(|it| it.is_alphabetic() && !key.is_repeat)?;
        Some(Choice::open(bestiary_page(Some(letter))))
    })
}

/// Of the creature on this cell.
pub fn recall_at_page(cell: Cell) -> Page {
    run_page("RecallAt", move |it| recall_at_menu(it, cell)).width(Page::WIDE)
}

/// A companion of that kind stands for it.
fn recall_page(id: Id<MonsterDef>) -> Page {
    let page = Page::new("Recall", move |world| {
        let is_playing = *world.resource::<State<Screen>>() == Screen::Playing;
        let of_companion = |knowledge: &Knowledge| {
            let companion = knowledge
                .creatures
                .companions()
                .into_iter()
                .find(|it| it.id == id)?;
            recall_at_menu(knowledge, companion.cell).filter(|_| is_playing)
        };
        consult(world, of_companion).flatten().unwrap_or_else(|| {
            let describer = Describer::of_world(world);
            let known = Recollection::of(describer.content, world.resource(), id);
            card_menu(recall(describer, known), known.kind.look)
        })
    });
    page.width(Page::WIDE)
}

/// The kinds that have been met, weakest first.
fn met(content: &Content, memory: &MonsterMemory) -> Vec<Id<MonsterDef>> {
    let mut kinds: Vec<_> = content
        .monsters
        .ids()
        .filter(|&id| memory.has_met(id))
        .collect();
    // Sorting by a level that is not yet known would hint at it.
    kinds.sort_by_key(|&id| {
        let level = Some(content[id].level)
            .filter(|_| Recollection::of(content, memory, id).knows_nature());
        (level.unwrap_or(i32::MAX), &content[id].name)
    });
    kinds
}

fn bestiary_menu(world: &World, letter: Option<char>) -> Menu {
    let (content, memory) = (
        world.resource::<Content>(),
        world.resource::<MonsterMemory>(),
    );
    let mut kinds = met(content, memory);
    kinds.retain(|&id| letter.is_none_or(|letter| content[id].letter() == letter));
    let entry = |&id: &Id<MonsterDef>| {
        let (kind, lore) = (&content[id], memory.of(id));
        let mut detail = say!(
            content,
            "monster_memory.letter_lore_slain",
            letter = kind.letter(),
            lore = lore.count(Deed::Slain)
        );
        if let deaths @ 1.. = lore.count(Deed::Slew) {
            detail += &say!(content, "monster_memory.killed_of_yours", deaths);
        }
        Entry {
            icon: Some(kind.look),
            detail,
            card: Some(Card::default().line(Tone::Faint, &kind.description)),
            choice: Some(Choice::open(recall_page(id))),
            ..Entry::note(Tone::Plain, capitalised(&kind.name))
        }
    };
    let (title, empty) = match letter {
        Some(letter) => (
            say!(content, "monster_memory.monsters_of_letter", letter),
            text!(content, "monster_memory.you_remember_none"),
        ),
        None => (
            say!(
                content,
                "monster_memory.bestiary_kinds_met",
                kinds = kinds.len()
            ),
            text!(content, "monster_memory.you_have_met"),
        ),
    };
    Menu {
        title,
        intro: Card::default().line(Tone::Faint, if kinds.is_empty() { empty } else { "" }),
        entries: kinds.iter().map(entry).collect(),
        ..default()
    }
}

fn letters_menu(world: &World) -> Menu {
    let (content, memory) = (
        world.resource::<Content>(),
        world.resource::<MonsterMemory>(),
    );
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for id in met(content, memory) {
        let letter = content[id].letter();
        families
            .entry((letter.to_ascii_lowercase(), letter))
            .or_default()
            .push(id);
    }
    let entry = |((_, letter), kinds): ((char, char), Vec<Id<MonsterDef>>)| {
        let names: Vec<_> = kinds.iter().map(|&id| content[id].name.as_str()).collect();
        let page = match kinds[..] {
            [only] => recall_page(only),
            _ => bestiary_page(Some(letter)),
        };
        Entry::new(letter, shortened(&names.join(", "), 64), Choice::open(page))
    };
    Menu {
        title: text!(content, "monster_memory.recall_by_letter").into(),
        intro: Card::default().line(
            Tone::Faint,
            text!(content, "monster_memory.type_monsters_letter"),
        ),
        entries: families.into_iter().map(entry).collect(),
        ..default()
    }
}

fn recall_at_menu(knowledge: &Knowledge, cell: Cell) -> Option<Menu> {
    let foe = knowledge.creatures.contact_at(cell)?.foe?;
    Some(card_menu(recall_of(knowledge, foe), knowledge.look_of(foe)))
}

fn card_menu(card: Card, look: Look) -> Menu {
    Menu {
        title: card.title.clone(),
        portrait: Some(look),
        intro: untitled(card),
        ..default()
    }
}
