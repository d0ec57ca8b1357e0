//! Capitals and spaces.

use super::Language;

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_uppercase().chain(letters).collect())
        .unwrap_or_default()
}

/// "NatureLore" as "Nature Lore".
fn spaced(camel_case: &str) -> String {
    let mut words = String::new();
    for letter in camel_case.chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

/// `NatureLore` as "nature_lore".
pub(super) fn snake_case(variant: impl std::fmt::Debug) -> String {
    spaced(&format!("{variant:?}"))
        .to_lowercase()
        .replace(' ', "_")
}

/// "1 game", "2 games": in English, as the commands are.
pub fn counted(amount: impl std::fmt::Display, noun: &str) -> String {
    Language::english().counted(amount, noun).into()
}
