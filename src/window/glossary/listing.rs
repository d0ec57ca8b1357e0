//! The terms of some texts, as a list in which none stands twice.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Glossary;
use crate::{
    content::{Tone, capitalised},
    engine::view::Card,
};

/// Words that begin with so many of the same letters are one word to a reader.
const STEM_LETTERS: usize = 4;

/// A term, the words that led to it, and whatever else those words can mean.
#[derive(Default)]
struct Found<'a> {
    words: BTreeSet<String>,
    senses: Vec<&'a Card>,
}

/// Each row's label and card, by label.
pub fn rows(glossary: &Glossary, texts: impl Iterator<Item = String>) -> Vec<(String, Card)> {
    let mut terms: BTreeMap<&str, Found> = BTreeMap::new();
    for text in texts {
        let found = glossary.terms_in(&text).into_iter();
        for (place, senses) in found.into_group_map() {
            let term = terms.entry(&senses[0].title).or_default();
            term.words.insert(listed_as(&text[place], &senses[0].title));
            term.senses.extend(senses);
        }
    }
    let row = |term: Found| {
        let words = term.words.iter().unique_by(|it| stem(it)).join(", ");
        Some((words, merged(term.senses)?))
    };
    let rows = terms.into_values().filter_map(row);
    rows.sorted_by(|a, b| a.0.cmp(&b.0)).collect()
}

/// The first card, with each of the others under its own title.
fn merged(senses: Vec<&Card>) -> Option<Card> {
    let mut senses = senses.into_iter().unique_by(|it| &it.title);
    let first = senses.next()?.clone();
    let others = senses.sorted_by_key(|it| &it.title);
    Some(others.fold(first, |card, other| {
        let mut card = card.line(Tone::Warning, &other.title);
        card.lines.extend(other.lines.iter().cloned());
        card
    }))
}

fn stem(word: &str) -> String {
    word.to_lowercase().chars().take(STEM_LETTERS).collect()
}

/// The term's title, unless the word on the screen is nothing like it.
fn listed_as(word: &str, title: &str) -> String {
    match title.to_lowercase().contains(&stem(word)) {
        true => title.into(),
        false => capitalised(&word.to_lowercase()),
    }
}
