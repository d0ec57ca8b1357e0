//! Offering a copy of a save that needs a mod which has gone.

use std::sync::Arc;

use super::{front::notice_page, requests::ContinueRun};
use crate::{
    content::{Tone, capitalised},
    engine::view::{Card, listed},
    store::{Home, Salvage},
    widgets::{Choice, Entry, Menu, Page},
};

pub fn salvage_page(home: Home, salvage: Salvage) -> Page {
    let salvage = Arc::new(salvage);
    Page::new("Salvage", move |_| {
        let mods = listed("It was played with mods that are missing or switched off:", salvage.absent_mods.iter().cloned());
        let intro = Card::default()
            .line(Tone::Plain, mods.map(|it| it + ".").unwrap_or_default())
            .line(Tone::Plain, "You can go on with a copy, and this save stays as it is. Missing ground becomes plain floor, a missing people or background becomes the usual one, and the rest vanishes. The copy would be without:")
            .line(Tone::Warning, format!("{}.", capitalised(&salvage.lost.join(", "))));
        let (home, salvage) = (home.clone(), salvage.clone());
        let copy = Choice::new(move |world| {
            let next = match salvage.write(&home) {
                Ok(id) => Choice::of(ContinueRun(id)),
                Err(fault) => Choice::open(notice_page(fault.to_string())),
            };
            next.carry_out(world);
        });
        Menu {
            title: "This save needs things that are gone".into(),
            intro,
            entries: vec![Entry::new('n', "Go back", Choice::back()), Entry::new('y', "Open a copy without them", copy)],
            ..Menu::default()
        }
    })
    .width(Page::WIDE)
}
