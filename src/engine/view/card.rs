//! What a tooltip shows.

use std::fmt;

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Argument, Content, Tone, capitalised, text},
    engine::Chance,
};

/// A title and some lines: what a tooltip shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub title: String,
    pub lines: Vec<(Tone, String)>,
}

impl Card {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            lines: Vec::new(),
        }
    }

    /// Adds a line, unless it is empty.
    pub fn line(mut self, tone: Tone, text: impl Into<String>) -> Self {
        self.lines
            .extend(Some((tone, text.into())).filter(|(_, text)| !text.is_empty()));
        self
    }

    pub fn with_lines(self, lines: impl IntoIterator<Item = (Tone, String)>) -> Self {
        lines
            .into_iter()
            .fold(self, |card, (tone, text)| card.line(tone, text))
    }

    /// Adds some short facts on one line.
    pub fn facts(self, tone: Tone, facts: impl IntoIterator<Item = String>) -> Self {
        let facts: Vec<_> = facts.into_iter().collect();
        self.line(tone, capitalised(&facts.join(" · ")))
    }
}

/// The title and each line, on a line of its own.
impl std::fmt::Display for Card {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.title)?;
        self.lines
            .iter()
            .try_for_each(|(_, line)| write!(f, "\n{line}"))
    }
}

pub fn applying<const N: usize>(facts: [(bool, &str); N]) -> impl Iterator<Item = String> {
    facts
        .into_iter()
        .filter(|&(applies, _)| applies)
        .map(|(_, fact)| fact.to_owned())
}

/// "resists fire, cold", or nothing for an empty list.
pub fn listed(lead: &str, things: impl Iterator<Item = impl Into<String>>) -> Option<String> {
    let things: Vec<String> = things.map(Into::into).collect();
    (!things.is_empty()).then(|| format!("{lead} {}", things.join(", ")))
}

/// "a, b and c", or nothing for an empty list.
pub fn all_of(
    content: &Content,
    things: impl IntoIterator<Item = impl fmt::Display>,
) -> Option<String> {
    joined(things, text!(content, "list.and"))
}

/// "a, b or c", or nothing for an empty list.
pub fn one_of(
    content: &Content,
    things: impl IntoIterator<Item = impl fmt::Display>,
) -> Option<String> {
    joined(things, text!(content, "list.or"))
}

fn joined(
    things: impl IntoIterator<Item = impl fmt::Display>,
    conjunction: &str,
) -> Option<String> {
    let mut things = things.into_iter().map(|it| it.to_string()).collect_vec();
    let last = things.pop()?;
    Some(if things.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", things.join(", "))
    })
}

/// "The wolf and you".
pub fn subjects(
    content: &Content,
    names: impl IntoIterator<Item = impl fmt::Display>,
) -> Option<String> {
    all_of(content, names).map(|it| capitalised(&it))
}

pub fn untitled(card: Card) -> Card {
    Card {
        title: String::new(),
        ..card
    }
}

/// A chance, and whether it rests on knowledge or on supposing a plain monster. The second kind
/// is never shown.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub chance: Chance,
    pub is_sure: bool,
}

impl Argument for Estimate {}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_sure {
            self.chance.fmt(f)
        } else {
            f.write_str("?")
        }
    }
}
