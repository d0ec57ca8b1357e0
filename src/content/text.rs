//! Small things done to names.

/// The longest name of a character or a ghost.
pub const MAX_NAME_CHARS: usize = 60;

/// `text` made safe to show on one line: no control or direction marks, and not too long.
pub fn plain_name(text: &str) -> String {
    let is_layout_mark =
        |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
    let shown = text
        .trim()
        .chars()
        .filter(|&c| !c.is_control() && !is_layout_mark(c));
    shown
        .take(MAX_NAME_CHARS)
        .collect::<String>()
        .trim()
        .to_owned()
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_uppercase().chain(letters).collect())
        .unwrap_or_default()
}

/// "a wolf", "an arrow".
pub fn with_article(noun: &str) -> String {
    let starts_with_vowel = noun.starts_with(|c| "aeiouAEIOU".contains(c));
    format!("{} {noun}", if starts_with_vowel { "an" } else { "a" })
}

/// FNV-1a. Unlike the standard library's hasher, it is the same on every platform and release.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
