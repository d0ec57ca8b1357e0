//! Offering a copy of a save that needs a mod which has gone.

use std::sync::Arc;

use super::{front::notice_page, requests::ContinueRun};
use crate::{
    content::{Content, Tone, capitalised, text},
    engine::view::{Card, listed},
    store::{Home, Salvage},
    widgets::{Choice, Entry, Menu, Page},
};

pub fn salvage_page(home: Home, salvage: Salvage) -> Page {
    let salvage = Arc::new(salvage);
    Page::new("Salvage", move |world| {
        let content = world.resource::<Content>();
        let mods = listed(
            text!(content, "salvage.it_was_played"),
            salvage.absent_mods.iter().cloned(),
        );
        let intro = Card::default()
            .line(Tone::Plain, mods.map(|it| it + ".").unwrap_or_default())
            .line(Tone::Plain, text!(content, "salvage.you_can_go"))
            .line(
                Tone::Warning,
                format!("{}.", capitalised(&salvage.lost.join(", "))),
            );
        let (home, salvage) = (home.clone(), salvage.clone());
        let copy = Choice::new(move |world| {
            let next = match salvage.write(&home) {
                Ok(id) => Choice::of(ContinueRun(id)),
                Err(fault) => Choice::open(notice_page(fault.to_string())),
            };
            next.carry_out(world);
        });
        Menu {
            title: text!(content, "salvage.this_save_needs").into(),
            intro,
            entries: vec![
                Entry::new('n', text!(content, "salvage.go_back"), Choice::back()),
                Entry::new('y', text!(content, "salvage.open_copy_without"), copy),
            ],
            ..Menu::default()
        }
    })
    .width(Page::WIDE)
}
