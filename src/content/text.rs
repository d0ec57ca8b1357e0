//! Small things done to names.

/// The longest name of a character or a ghost.
pub const MAX_NAME_CHARS: usize = 60;

/// A character that steers a terminal or the layout of text, and is not itself text.
pub(super) fn is_invisible_mark(c: char) -> bool {
    let sets_direction = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
    );
    let has_no_width = matches!(c, '\u{200b}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let breaks_lines = matches!(c, '\u{2028}' | '\u{2029}');
    c.is_control() || sets_direction || has_no_width || breaks_lines
}

/// `text` made safe to show on one line: no control or direction marks, and not too long.
pub fn plain_name(text: &str) -> String {
    // Joiners are part of the spelling of some scripts, but only between letters.
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200c}' | '\u{200d}');
    let shown = text.trim().chars().filter(|&c| !is_invisible_mark(c));
    shown
        .take(MAX_NAME_CHARS)
        .collect::<String>()
        .trim_matches(is_blank)
        .to_owned()
}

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

/// FNV-1a. Unlike the standard library's hasher, it is the same on every platform and release.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    digest_on(0xcbf2_9ce4_8422_2325, bytes)
}

/// The [`digest`] of some earlier bytes and then these.
pub fn digest_on(so_far: u64, bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(so_far, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
