//! Telling the texts that a player reads from the ids, maps and dice that are written in quotes too.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::WORDS;
use crate::{
    content::{
        Faults, Messages, Sources,
        blob::tree_of,
        files::Files,
        layers::Layered,
        paths::{GUIDE, LESSONS, data_paths},
    },
    notation::{Node, Value},
};

const FIELDS: [&str; 41] = [
    "also",
    "ask",
    "bands",
    "brief",
    "covers",
    "description",
    "difficult",
    "does",
    "epilogue",
    "epithet",
    "greeting",
    "grudge",
    "guise",
    "guises",
    "hints",
    "inks",
    "killer",
    "labels",
    "leaves",
    "lines",
    "meaning",
    "memorise",
    "name",
    "name_ends",
    "name_starts",
    "noun",
    "omen",
    "opening",
    "paragraphs",
    "plural",
    "reply",
    "repute",
    "rises",
    "says",
    "speech",
    "thanks",
    "title",
    "titles",
    "verb",
    "weakness",
    "words",
];
const VARIANTS: [&str; 4] = ["Kept", "Logged", "Say", "Used"];

/// What the translations of every scenario are filed under.
pub const TUTORIAL: &str = "tutorial";

/// "monsters", for `data/monsters.ron`.
pub fn section_of(path: &str) -> &str {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.strip_suffix(".ron").unwrap_or(file)
}

/// In the order of the file.
pub fn texts_in<'a>(path: &str, tree: &'a mut Node) -> Vec<&'a mut String> {
    let mut found = Vec::new();
    gather(tree, [WORDS, Messages::FILE].contains(&path), &mut found);
    found
}

fn gather<'a>(node: &'a mut Node, is_read: bool, found: &mut Vec<&'a mut String>) {
    match &mut node.value {
        Value::Text(text) if is_read => found.push(text),
        Value::List(items) => items.iter_mut().for_each(|it| gather(it, is_read, found)),
        Value::Map(pairs) => pairs
            .iter_mut()
            .for_each(|it| gather(&mut it.1, is_read, found)),
        Value::Tuple(label, items) => {
            let is_read = label
                .as_deref()
                .map_or(is_read, |it| VARIANTS.contains(&it));
            for item in items {
                // Beside a text there may be a look or a list of conditions.
                let is_text = matches!(item.value, Value::Text(_));
                gather(item, is_read && is_text, found);
            }
        }
        Value::Struct(_, fields) => {
            // The dead keep their names, as the living do.
            let is_a_life = fields.iter().any(|it| it.0.name() == Some("killer"));
            for (field, value) in fields {
                let field = field
                    .name()
                    .filter(|&it| !(is_a_life && it == "name"))
                    .unwrap_or_default();
                gather(
                    value,
                    FIELDS.contains(&field) || (is_read && matches!(field, "female" | "male")),
                    found,
                );
            }
        }
        _ => {}
    }
}

impl Sources {
    /// Every text that can be translated, by the name of the file that its translation goes in.
    pub(crate) fn texts(&self) -> BTreeMap<&'static str, Vec<String>> {
        let faults = &mut Faults::default();
        let files = Files::survey(self, faults);
        let mut trees = Vec::from_iter(
            data_paths()
                .chain([WORDS, GUIDE])
                .filter_map(|path| Some((path, Layered::load(&files, path, faults)?.tree))),
        );
        trees.extend(
            files
                .names(LESSONS)
                .iter()
                .filter_map(|name| Some((TUTORIAL, tree_of(files.named(LESSONS, name), faults)?))),
        );
        let mut texts = BTreeMap::<_, Vec<_>>::new();
        for (path, tree) in &mut trees {
            texts
                .entry(section_of(path))
                .or_default()
                .extend(texts_in(path, tree).into_iter().map(std::mem::take));
        }
        let tidy = |all: Vec<String>| {
            all.into_iter()
                .filter(|it| !it.is_empty())
                .unique()
                .collect_vec()
        };
        texts
            .into_iter()
            .map(|(section, all)| (section, tidy(all)))
            .filter(|it| !it.1.is_empty())
            .collect()
    }
}
