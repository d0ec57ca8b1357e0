//! Monster memory: the bestiary, its index by letter, and the recall of one kind.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Entry, Menu, Page, in_play::untitled};
use crate::{
    content::{Content, Id, Look, MonsterDef, Tone, capitalised, counted},
    grid::Cell,
    model::{Deed, MonsterMemory},
    store::memory,
    ui::{Launch, Screen, input::Choice, kit::shortened},
    view::{self, Knowledge, Recollection, consult, describe::Card},
};

/// The run's memory, or on the title screen the home's.
fn memory(world: &World) -> MonsterMemory {
    let home = world.resource::<Launch>().storage.home();
    match world.resource::<State<Screen>>().get() {
        Screen::Playing => world.resource::<MonsterMemory>().clone(),
        Screen::Title => home
            .and_then(|home| memory::read(home).ok())
            .unwrap_or_default(),
    }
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

pub fn list(world: &World, letter: Option<char>) -> Menu {
    let (content, memory) = (world.resource::<Content>(), memory(world));
    let mut kinds = met(content, &memory);
    kinds.retain(|&id| letter.is_none_or(|letter| content[id].letter() == letter));
    let entry = |&id: &Id<MonsterDef>| {
        let (kind, lore) = (&content[id], memory.of(id));
        let mut detail = format!("{} · {} slain", kind.letter(), lore.count(Deed::Slain));
        if let deaths @ 1.. = lore.count(Deed::Slew) {
            detail += &format!(" · killed {deaths} of yours");
        }
        Entry {
            icon: Some(kind.look),
            detail,
            card: Some(Card::default().line(Tone::Faint, &kind.description)),
            choice: Some(Choice::Open(Page::Recall(id))),
            ..Entry::note(Tone::Plain, capitalised(&kind.name))
        }
    };
    let (title, empty) = match letter {
        Some(letter) => (
            format!("Monsters of the letter {letter}"),
            "You remember none.",
        ),
        None => (
            format!("Bestiary · {} met", counted(kinds.len(), "kind")),
            "You have met nothing yet. What you learn stays here, whoever dies.",
        ),
    };
    Menu {
        title,
        intro: Card::default().line(Tone::Faint, if kinds.is_empty() { empty } else { "" }),
        entries: kinds.iter().map(entry).collect(),
        ..default()
    }
}

pub fn letters(world: &World) -> Menu {
    let (content, memory) = (world.resource::<Content>(), memory(world));
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for id in met(content, &memory) {
        let letter = content[id].letter();
        families
            .entry((letter.to_ascii_lowercase(), letter))
            .or_default()
            .push(id);
    }
    let entry = |((_, letter), kinds): ((char, char), Vec<Id<MonsterDef>>)| {
        let names: Vec<_> = kinds.iter().map(|&id| content[id].name.as_str()).collect();
        let page = match kinds[..] {
            [only] => Page::Recall(only),
            _ => Page::Bestiary(Some(letter)),
        };
        Entry::new(letter, shortened(&names.join(", "), 64), Choice::Open(page))
    };
    Menu {
        title: "Recall by letter".into(),
        intro: Card::default().line(Tone::Faint, "Type a monster's letter."),
        entries: families.into_iter().map(entry).collect(),
        ..default()
    }
}

/// From the bestiary, a companion of that kind stands for it.
pub fn recall(world: &mut World, id: Id<MonsterDef>) -> Menu {
    let is_playing = *world.resource::<State<Screen>>() == Screen::Playing;
    let of_companion = |knowledge: &Knowledge| {
        let companion = knowledge.companions().into_iter().find(|it| it.id == id)?;
        recall_at(knowledge, companion.cell).filter(|_| is_playing)
    };
    consult(world, of_companion).flatten().unwrap_or_else(|| {
        let (content, memory) = (world.resource::<Content>(), memory(world));
        recall_page(
            view::recall(content, Recollection::of(content, &memory, id)),
            content[id].look,
        )
    })
}

pub fn recall_at(knowledge: &Knowledge, cell: Cell) -> Option<Menu> {
    let foe = knowledge.contact_at(cell)?.foe?;
    Some(recall_page(knowledge.recall(foe), knowledge.look_of(foe)))
}

fn recall_page(card: Card, look: Look) -> Menu {
    Menu {
        title: card.title.clone(),
        portrait: Some(look),
        intro: untitled(card),
        ..default()
    }
}
