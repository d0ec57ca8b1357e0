//! Capitals, spaces and articles.

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_uppercase().chain(letters).collect())
        .unwrap_or_default()
}

/// "NatureLore" as "Nature Lore".
pub fn spaced(camel_case: &str) -> String {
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

/// "a wolf", "an arrow".
pub fn with_article(noun: &str) -> String {
    let starts_with_vowel = noun.starts_with(|c| "aeiouAEIOU".contains(c));
    format!("{} {noun}", if starts_with_vowel { "an" } else { "a" })
}
