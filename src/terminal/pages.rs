//! The window's pages, as numbered lists.

use bevy::prelude::*;

use super::queries::read_out;
use crate::{
    content::{Content, Language, say, text},
    play::narration::sentence,
    widgets::{Menu, Menus, Page, PageStyle, fill_in},
};

/// A longer list is cut short, if it can be searched.
const MOST_READ: usize = 25;

/// Reads out each page as it opens, and after that only what changes on it.
#[derive(Default)]
pub struct PageReader {
    page: &'static str,
    said: Vec<String>,
}

pub fn open_page(world: &mut World) -> Option<(Page, Menu)> {
    fill_in(world);
    let open = world.resource::<Menus>().top()?;
    Some((open.page.clone(), open.menu()?.clone()))
}

fn in_lines(language: &Language, page: &Page, menu: &Menu) -> Vec<String> {
    let mut lines = [vec![sentence(&menu.title)], read_out(&menu.intro)].concat();
    lines.extend(
        menu.legend
            .iter()
            .map(|(key, meaning)| format!("{key}: {meaning}")),
    );
    let (mut heading, most) = (
        "",
        if page.is_searchable {
            MOST_READ
        } else {
            usize::MAX
        },
    );
    // The window shows the log from its end.
    let unread = menu.first.min(menu.entries.len().saturating_sub(most));
    for (entry, number) in menu.entries.iter().zip(1..).skip(unread).take(most) {
        if std::mem::replace(&mut heading, &entry.heading) != heading && !heading.is_empty() {
            lines.push(format!("{heading}:"));
        }
        lines.push(format!("{number}. {}", sentence(&entry.in_words())));
    }
    lines.extend((menu.entries.len() > most).then(|| {
        say!(
            language,
            "terminal.more_entries",
            count = menu.entries.len() - most
        )
    }));
    lines.extend(
        (page.is_searchable && menu.entries.is_empty())
            .then(|| text!(language, "terminal.no_entries").into()),
    );
    lines.push(
        match (page.style, menu.entries.is_empty(), page.can_be_left) {
            (PageStyle::Form, ..) => text!(language, "terminal.form_hint"),
            (_, true, _) => text!(language, "terminal.back_hint"),
            (_, _, true) => text!(language, "terminal.list_hint"),
            (_, _, false) => text!(language, "terminal.choose_hint"),
        }
        .into(),
    );
    lines
}

impl PageReader {
    /// `None` if no page is open. It leaves out what the log has just said.
    pub fn news(&mut self, world: &mut World, log: &[String]) -> Option<Vec<String>> {
        let Some((page, menu)) = open_page(world) else {
            self.forget();
            return None;
        };
        let lines = in_lines(world.resource::<Content>().language(), &page, &menu);
        let is_new = std::mem::replace(&mut self.page, page.name) != page.name;
        let news = lines
            .iter()
            .filter(|it| (is_new || !self.said.contains(it)) && !log.contains(it));
        let news = news.cloned().collect();
        self.said = lines;
        Some(news)
    }

    /// Has the next page read in full, even if it is the same one.
    pub fn forget(&mut self) {
        *self = default();
    }

    /// The whole of the open page, once more.
    pub fn again(&self) -> Vec<String> {
        self.said.clone()
    }
}
