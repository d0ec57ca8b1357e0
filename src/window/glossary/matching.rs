//! Telling a term from the same word in its everyday sense.

use std::ops::Range;

use crate::content::Language;

/// One way in which a term is written.
pub struct Form {
    /// In lower case.
    words: String,
    /// As in "a keen nose", it is often not the term.
    is_everyday: bool,
    /// As with "To Me", the same words in small letters are not the term.
    is_title: bool,
    /// The words after which an everyday word is the term, if it ends its phrase.
    leads: &'static str,
}

impl Form {
    pub fn new(language: &Language, words: &str, is_everyday: bool) -> Self {
        Self {
            words: lowered(words),
            is_everyday,
            is_title: ends_with_a_capitalised_word(words),
            leads: language.text("glossary.words_that_lead_to_a_term"),
        }
    }

    /// Where it stands in a text. It comes with its [`lowered`] form.
    pub fn places<'a>(
        &'a self,
        text: &'a str,
        lowered: &'a str,
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        let places = lowered
            .match_indices(&self.words)
            .map(|(at, it)| at..at + it.len());
        places.filter(move |it| {
            let (before, word, after) = (&text[..it.start], &text[it.clone()], &text[it.end..]);
            !word.is_empty()
                && !before.ends_with(char::is_alphanumeric)
                && !after.starts_with(char::is_alphanumeric)
                && (!self.is_title || ends_with_a_capitalised_word(word))
                && (!self.is_everyday || self.stands_out(before, word, after))
        })
    }

    /// By itself, as in "Fire 3" or "You are keen.", or with a capital in the midst of a sentence.
    fn stands_out(&self, before: &str, word: &str, after: &str) -> bool {
        let is_word = |it: &&str| it.ends_with(char::is_alphabetic);
        let previous = before.split_whitespace().next_back().filter(is_word);
        let ends_phrase = !after
            .trim_start_matches(' ')
            .starts_with(char::is_alphabetic);
        match previous {
            None => ends_phrase,
            Some(previous) if ends_phrase && self.leads.split(' ').any(|it| it == previous) => true,
            Some(previous) => {
                word.starts_with(char::is_uppercase) && previous.starts_with(char::is_lowercase)
            }
        }
    }
}

fn ends_with_a_capitalised_word(phrase: &str) -> bool {
    phrase
        .rsplit_once(' ')
        .is_some_and(|(_, last)| last.starts_with(char::is_uppercase))
}

/// In lower case, but for the few letters whose length that changes, so that every byte keeps its place.
pub fn lowered(text: &str) -> String {
    let lower = |letter: char| {
        letter
            .to_lowercase()
            .next()
            .filter(|it| it.len_utf8() == letter.len_utf8())
            .unwrap_or(letter)
    };
    text.chars().map(lower).collect()
}
