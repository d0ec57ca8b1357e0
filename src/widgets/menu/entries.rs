//! What a page shows: its words and its entries.

use bevy::prelude::*;

use crate::{
    content::{Look, Tone},
    engine::view::Card,
    widgets::Choice,
};

/// What a page shows.
#[derive(Clone, Default)]
pub struct Menu {
    pub title: String,
    pub portrait: Option<Look>,
    pub intro: Card,
    /// Keys and what they do, in two columns.
    pub legend: Vec<(String, String)>,
    pub entries: Vec<Entry>,
    /// The entry that the cursor starts on.
    pub first: usize,
}

impl Menu {
    /// Keeps the entries that mention `wanted`, those that are named for it first.
    pub fn narrow(&mut self, wanted: &str) {
        let mentions = |text: &String| text.to_lowercase().contains(wanted);
        let is_named = |entry: &Entry| mentions(&entry.label) || mentions(&entry.detail);
        self.entries.retain(|entry| {
            is_named(entry)
                || entry
                    .card
                    .iter()
                    .flat_map(|card| &card.lines)
                    .any(|(_, line)| mentions(line))
        });
        let begins = |entry: &Entry| entry.label.to_lowercase().starts_with(wanted);
        self.entries.sort_by_cached_key(|entry| {
            (!begins(entry), !mentions(&entry.label), !is_named(entry))
        });
    }
}

#[derive(Clone, Default)]
pub struct Entry {
    /// Shown above the first of the entries that share it.
    pub heading: String,
    pub key: Option<char>,
    pub icon: Option<Look>,
    pub label: String,
    pub tone: Tone,
    pub detail: String,
    /// Shown under the list while the cursor is here.
    pub card: Option<Card>,
    pub choice: Option<Choice>,
    /// Alternatives side by side, one of which is taken.
    pub options: Vec<Alternative>,
    /// On a form: what is typed while the cursor is here goes into it.
    pub takes_text: bool,
}

#[derive(Clone)]
pub struct Alternative {
    pub label: String,
    pub icon: Option<Look>,
    pub is_taken: bool,
    pub choice: Choice,
}

impl Alternative {
    pub fn new(label: &str, is_taken: bool, choice: Choice) -> Self {
        Self {
            label: label.into(),
            icon: None,
            is_taken,
            choice,
        }
    }
}

impl Entry {
    pub fn new(key: impl Into<Option<char>>, label: impl Into<String>, choice: Choice) -> Self {
        Self {
            key: key.into(),
            label: label.into(),
            choice: Some(choice),
            ..default()
        }
    }

    pub fn check_box(key: Option<char>, label: &str, is_ticked: bool, choice: Choice) -> Self {
        let (tone, mark) = if is_ticked {
            (Tone::Good, '☑')
        } else {
            (Tone::Plain, '☐')
        };
        Self {
            key,
            choice: Some(choice),
            ..Self::note(tone, format!("{mark} {label}"))
        }
    }

    /// Its row as it would be read out: the label, the detail, and whichever alternative is taken.
    pub fn in_words(&self) -> String {
        let taken = self
            .options
            .iter()
            .filter(|it| it.is_taken)
            .map(|it| &it.label);
        let parts = [&self.label, &self.detail].into_iter().chain(taken);
        parts
            .filter(|it| !it.is_empty())
            .fold(String::new(), |said, part| {
                match said.trim_end_matches('.') {
                    "" => part.clone(),
                    said => format!("{said}, {part}"),
                }
            })
    }

    pub fn note(tone: Tone, label: impl Into<String>) -> Self {
        Self {
            tone,
            label: label.into(),
            ..default()
        }
    }
}

/// The usual keys of a list's entries.
pub fn entry_keys() -> impl Iterator<Item = Option<char>> {
    keys_from(('a'..='z').chain('A'..='Z'))
}

/// These keys, and then none, so that a longer list is not cut short.
pub fn keys_from(keys: impl Iterator<Item = char>) -> impl Iterator<Item = Option<char>> {
    keys.map(Some).chain(std::iter::repeat(None))
}
