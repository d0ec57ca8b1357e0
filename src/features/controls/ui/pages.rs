//! Pages that show a run, and what later features add to them.

use bevy::prelude::*;

use super::requests::Perform;
use crate::{
    content::{Content, Tone, text},
    engine::{
        Action,
        view::{Card, Knowledge, consult_with},
    },
    widgets::{Choice, Entry, Menu, Page, PageStyle},
};

type Addition = fn(&Knowledge, &mut Menu);

#[derive(Resource, Default)]
pub struct PageAdditions(Vec<(&'static str, Addition)>);

pub trait AddToPage {
    /// Has a say in a page that another feature makes with [`run_page`].
    fn add_to_page(&mut self, page: Page, add: Addition) -> &mut Self;
}

impl AddToPage for App {
    fn add_to_page(&mut self, page: Page, add: Addition) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<PageAdditions>()
            .0
            .push((page.name, add));
        self
    }
}

/// A page that is made from what the character knows. It is blank if `build` gives no menu.
pub fn run_page<M: Into<Option<Menu>>>(
    name: &'static str,
    build: impl Fn(&Knowledge) -> M + Send + Sync + 'static,
) -> Page {
    Page::new(name, move |world| {
        let menu =
            consult_with::<(Knowledge, Res<PageAdditions>), _>(world, |(knowledge, additions)| {
                let mut menu = build(&knowledge).into()?;
                additions
                    .0
                    .iter()
                    .filter(|it| it.0 == name)
                    .for_each(|(_, add)| add(&knowledge, &mut menu));
                Some(menu)
            });
        menu.flatten().unwrap_or_default()
    })
}

/// Shows a warning, and takes the action only if the player says so.
pub fn confirm_page(warning: String, action: Action) -> Page {
    Page::new("Confirm", move |world| {
        confirm_menu(world.resource(), &warning, action)
    })
    .style(PageStyle::Dialog)
}

fn confirm_menu(content: &Content, warning: &str, action: Action) -> Menu {
    Menu {
        title: text!(content, "controls.are_you_sure").into(),
        intro: Card::default().line(Tone::Danger, warning),
        entries: vec![
            Entry::new('n', text!(content, "controls.no"), Choice::back()),
            Entry::new(
                'y',
                text!(content, "controls.yes"),
                Choice::of(Perform(action)),
            ),
        ],
        ..default()
    }
}
