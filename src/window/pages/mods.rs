//! The home's mods: switching them on and off, and what is wrong with each.

use bevy::prelude::*;

use crate::{
    content::{Content, Fault, ShelvedMod, Tone, say, text},
    engine::view::{Card, listed},
    store::write_atomically,
    widgets::{Alternative, Choice, Entry, Menu, Page, refresh_page, show_reply},
    window::{
        launch::{Launch, Watched},
        trouble::Trouble,
    },
};

pub const MODS_PAGE: &str = "Mods";
/// A card has room for no more.
const MOST_FAULTS: usize = 4;

pub fn mods_page() -> Page {
    Page::new(MODS_PAGE, |world| mods_menu(world))
        .width(Page::WIDEST)
        .rows(7)
}

fn mods_menu(world: &World) -> Menu {
    let content = world.resource::<Content>();
    let (trouble, shelved) = (
        world.resource::<Trouble>(),
        world.resource::<Watched>().sources.shelf_listing(),
    );
    let folder = world
        .resource::<Launch>()
        .storage
        .home()
        .map(|it| it.mods().display().to_string());
    let unowned = trouble
        .faults
        .0
        .iter()
        .find(|fault| !shelved.iter().any(|it| is_in(fault, it)));
    let intro = Card::default()
        .line(Tone::Plain, text!(content, "mods.mod_adds_to"))
        .line(Tone::Faint, folder.unwrap_or_default())
        .line(
            Tone::Danger,
            if trouble.faults.0.is_empty() {
                ""
            } else {
                text!(content, "mods.this_set_of")
            },
        )
        .line(
            Tone::Danger,
            unowned.map(Fault::to_string).unwrap_or_default(),
        );
    Menu {
        title: text!(content, "mods.mods").into(),
        intro,
        entries: shelved
            .iter()
            .map(|it| entry(content, it, trouble))
            .collect(),
        ..default()
    }
}

fn is_in(fault: &Fault, shelved: &ShelvedMod) -> bool {
    std::path::Path::new(&fault.file).starts_with(&shelved.path)
}

fn entry(content: &Content, shelved: &ShelvedMod, trouble: &Trouble) -> Entry {
    let [faults, warnings] = [&trouble.faults.0, &trouble.warnings]
        .map(|all| Vec::from_iter(all.iter().filter(|it| is_in(it, shelved))));
    let (tone, state) = match (faults.len(), warnings.len()) {
        (0, 0) => (Tone::Plain, String::new()),
        (0, count) => (
            Tone::Warning,
            format!(" · {}", say!(content, "count.warnings", warnings = count)),
        ),
        (count, _) => (
            Tone::Danger,
            format!(" · {}", say!(content, "count.faults", faults = count)),
        ),
    };
    let top = shelved
        .path
        .parent()
        .map(|it| it.display().to_string())
        .unwrap_or_default();
    let card = faults.iter().chain(&warnings).take(MOST_FAULTS).fold(
        Card::new(&shelved.name).line(
            Tone::Faint,
            listed(text!(content, "mods.needs"), shelved.needs.iter().cloned()).unwrap_or_default(),
        ),
        |card, fault| {
            card.line(
                tone,
                fault
                    .to_string()
                    .trim_start_matches(&top)
                    .trim_start_matches(['/', '\\']),
            )
        },
    );
    let switch = {
        let shelved = shelved.clone();
        // The game then takes up the change as it does any other to its files.
        Choice::new(move |world| {
            let (file, text) = shelved.switching();
            match write_atomically(&file, text.as_bytes()) {
                Ok(()) => _ = refresh_page(world),
                Err(fault) => show_reply(world, vec![(Tone::Danger, fault.to_string())]),
            }
        })
    };
    let option = |label, is_taken| {
        Alternative::new(
            label,
            is_taken,
            if is_taken {
                Choice::new(|_| ())
            } else {
                switch.clone()
            },
        )
    };
    let title = [Some(&shelved.name), shelved.version.as_ref()]
        .into_iter()
        .flatten()
        .cloned()
        .collect::<Vec<_>>()
        .join(" ");
    Entry {
        options: vec![
            option(text!(content, "mods.on"), shelved.is_on),
            option(text!(content, "mods.off"), !shelved.is_on),
        ],
        choice: Some(switch),
        card: Some(card),
        ..Entry::note(tone, title + &state)
    }
}
