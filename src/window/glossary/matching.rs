//! Telling a term from the same word in its everyday sense.

use std::ops::Range;

/// One way in which a term is written.
pub struct Form {
    /// In lower case.
    words: String,
    /// As in "a keen nose", it is often not the term.
    is_everyday: bool,
}

impl Form {
    pub fn new(words: &str, is_everyday: bool) -> Self {
        Self {
            words: words.to_ascii_lowercase(),
            is_everyday,
        }
    }

    /// Where it stands in a text. Only ASCII has changed case in `lowered`, so every byte has kept its place.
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
                && (!self.is_everyday || stands_out(before, word, after))
        })
    }
}

/// By itself, as in "Fire 3" or "You are keen.", or with a capital in the midst of a sentence.
fn stands_out(before: &str, word: &str, after: &str) -> bool {
    let is_word = |it: &&str| it.ends_with(char::is_alphabetic);
    let previous = before.split_whitespace().next_back().filter(is_word);
    let ends_phrase = !after
        .trim_start_matches(' ')
        .starts_with(char::is_alphabetic);
    match previous {
        None => ends_phrase,
        Some("a" | "is" | "are" | "longer" | "you") if ends_phrase => true,
        Some(previous) => {
            word.starts_with(char::is_uppercase) && previous.starts_with(char::is_lowercase)
        }
    }
}
