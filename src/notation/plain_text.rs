//! Keeping text from people and files safe to show.

/// The longest name of a character or a ghost.
pub const MAX_NAME_CHARS: usize = 60;

/// A character that steers a terminal or the layout of text, and is not itself text.
pub(crate) fn is_invisible_mark(c: char) -> bool {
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
