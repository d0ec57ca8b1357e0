//! English plurals.

use std::fmt::Display;

/// The endings that take more than an "s", each with what it becomes. The first that fits is used.
const ENDINGS: [(&str, &str); 13] = [
    ("staff", "staves"),
    ("knife", "knives"),
    ("leaf", "leaves"),
    ("ay", "ays"),
    ("ey", "eys"),
    ("oy", "oys"),
    ("uy", "uys"),
    ("y", "ies"),
    ("s", "ses"),
    ("x", "xes"),
    ("z", "zes"),
    ("ch", "ches"),
    ("sh", "shes"),
];

/// "torches", "staves of gales".
pub fn plural(name: &str) -> String {
    let (noun, rest) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let fitted = ENDINGS
        .iter()
        .find_map(|&(one, many)| Some((noun.strip_suffix(one)?, many)));
    let (stem, ending) = fitted.unwrap_or((noun, "s"));
    format!("{stem}{ending}{rest}")
}

/// "1 turn", "2 turns", "1d4 turns".
pub fn counted(amount: impl Display, noun: &str) -> String {
    match amount.to_string() {
        one if is_one(&one) => format!("{one} {noun}"),
        many => format!("{many} {}", plural(noun)),
    }
}

pub fn is_one(amount: &str) -> bool {
    amount.trim_start_matches(['+', '-']) == "1"
}
