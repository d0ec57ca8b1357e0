//! Explanations of monsters, cells, items, spells and the character, with numbers from the data.

mod character;
mod comparison;
mod effects;
mod lore;
mod place;
mod skill;
mod story;
mod thing;
mod town;

pub use character::{character, skills, standing};
pub use effects::{effect, modifiers};
pub use lore::god;
pub use place::{attack_name, cell, contact};
pub use skill::{skill, uses as skill_uses};
pub use story::{membership, quest, truth};
pub use thing::{item, oath, spell, spell_cost, status, talent};
pub use town::request;

use crate::content::{Tone, capitalised};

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

fn applying<const N: usize>(facts: [(bool, &str); N]) -> impl Iterator<Item = String> {
    facts
        .into_iter()
        .filter(|&(applies, _)| applies)
        .map(|(_, fact)| fact.to_owned())
}

/// "resists fire, cold", or nothing for an empty list.
fn listed(lead: &str, things: impl Iterator<Item = String>) -> Option<String> {
    let things: Vec<_> = things.collect();
    (!things.is_empty()).then(|| format!("{lead} {}", things.join(", ")))
}
