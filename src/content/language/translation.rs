//! The files of a language other than English, in `assets/languages/ID/`. Each pairs English texts with its own.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    WORDS,
    grammar::Grammar,
    template::check_slots,
    texts::{section_of, texts_in},
};
use crate::{
    content::{Fault, Faults, Sources, blob::tree_of, files::Files, paths::Media, suggestion},
    notation::{Names, Node, Overlay, RecoveringReader, Value},
};

pub const LANGUAGES: Media = Media {
    folder: "assets/languages/",
    extensions: &[".ron"],
};
/// A folder is a language if it has this file.
const GRAMMAR: &str = "grammar";
/// Their lives are part of a run's state, which is the same in every language, so they are translated only when shown.
pub const HEROES: &str = "heroes";
/// Any line of the log may use these.
const SLOTS_OF_THE_LOG: [&str; 6] = ["actor", "amount", "name", "target", "thing", "verb"];

#[derive(Debug, Default)]
pub struct Translation {
    /// By the name of the file, and then by the English.
    pairs: BTreeMap<String, BTreeMap<String, String>>,
    /// Its texts that choose between forms. English itself has no translation, and so no such list.
    with_forms: Option<BTreeSet<String>>,
}

/// The game's own copy of a file if it has one, and each mod's.
fn trees(files: &Files, id: &str, section: &str, faults: &mut Faults) -> Vec<Node> {
    let path = format!("{}{id}/{section}.ron", LANGUAGES.folder);
    let own = Some(files.own(&path)).filter(|_| files.has_own(&path));
    own.into_iter()
        .chain(files.modded(&path))
        .filter_map(|it| tree_of(it, faults))
        .collect()
}

fn read<T: serde::de::DeserializeOwned>(tree: &Node, faults: &mut Faults) -> Option<T> {
    let mut reader = RecoveringReader::new(faults, Names::Ignored);
    reader.read(tree).map(|it| it.value)
}

fn grammar(files: &Files, id: &str, faults: &mut Faults) -> Option<Grammar> {
    let mut layers = trees(files, id, GRAMMAR, faults).into_iter();
    let (mut tree, mut overlay) = (layers.next()?, Overlay::new(faults));
    layers.for_each(|patch| tree.overlay(patch, &mut overlay));
    read(&tree, faults)
}

/// The id of a language and the name of a file, for each file that there is.
fn sections(files: &Files) -> BTreeSet<(String, String)> {
    let split = |name: String| {
        name.split_once('/')
            .map(|(id, section)| (id.into(), section.into()))
    };
    files
        .names(LANGUAGES)
        .into_iter()
        .filter_map(split)
        .collect()
}

/// The name of each language by its id, having checked all of its files.
pub fn languages(files: &Files, faults: &mut Faults) -> BTreeMap<String, String> {
    let ids = sections(files)
        .into_iter()
        .filter(|it| it.1 == GRAMMAR)
        .map(|it| it.0);
    let named = |id: String| {
        let name = Translation::load(files, &id, faults)?.1.name;
        Some((id.clone(), if name.is_empty() { id } else { name }))
    };
    ids.filter_map(named).collect()
}

impl Translation {
    pub(super) fn load(files: &Files, id: &str, faults: &mut Faults) -> Option<(Self, Grammar)> {
        let (grammar, mut translation) = (grammar(files, id, faults)?, Self::default());
        for (_, section) in sections(files)
            .into_iter()
            .filter(|it| it.0 == id && it.1 != GRAMMAR)
        {
            for tree in trees(files, id, &section, faults) {
                for (english, text) in tree
                    .pairs()
                    .iter()
                    .filter_map(|it| Some((it.0.name()?, &it.1)))
                {
                    let original = super::ENGLISH.find(english).unwrap_or(english);
                    let others: &[_] = match &*section {
                        _ if english.starts_with("pronoun.") => &["name"],
                        "messages" => &SLOTS_OF_THE_LOG,
                        _ => &[],
                    };
                    if let Err(cause) =
                        check_slots(text.name().unwrap_or_default(), original, others)
                        && !faults.is_full()
                    {
                        faults.push(text.place.fault(cause));
                    }
                }
                let pairs: BTreeMap<String, String> = read(&tree, faults).unwrap_or_default();
                // An empty one is yet to be done.
                translation
                    .pairs
                    .entry(section.clone())
                    .or_default()
                    .extend(pairs.into_iter().filter(|it| !it.1.is_empty()));
            }
        }
        let texts = translation.pairs.values().flat_map(BTreeMap::values);
        translation.with_forms = Some(texts.filter(|it| it.contains('/')).cloned().collect());
        Some((translation, grammar))
    }

    pub(super) fn leaves_in_english(&self, template: &str) -> bool {
        self.with_forms
            .as_ref()
            .is_some_and(|it| !it.contains(template))
    }

    pub(super) fn pairs(&self, section: &str) -> impl Iterator<Item = (&String, &String)> {
        self.pairs.get(section).into_iter().flatten()
    }

    pub(super) fn apply(&self, path: &str, tree: &mut Node) {
        let Some(pairs) = self
            .pairs
            .get(section_of(path))
            .filter(|_| section_of(path) != HEROES)
        else {
            return;
        };
        for text in texts_in(path, tree) {
            if let Some(translated) = pairs.get(text) {
                text.clone_from(translated);
            }
        }
        // Where one English word has two meanings, the interface's keys tell them apart.
        for (key, text) in tree
            .pairs_mut()
            .into_iter()
            .flatten()
            .filter(|_| path == WORDS)
        {
            if let Some(translated) = key.name().and_then(|it| pairs.get(it)) {
                text.value = Value::Text(translated.clone());
            }
        }
    }
}

impl Sources {
    /// The mods' translations of texts that the game does not have, as when the English has changed.
    pub(in crate::content) fn unused_translations(&self, files: &Files) -> Vec<Fault> {
        let texts = std::cell::LazyCell::new(|| self.texts());
        let (all, mut unused) = (sections(files), Faults::default());
        for (id, section) in all.iter().filter(|it| it.1 != GRAMMAR) {
            let path = format!("{}{id}/{section}.ron", LANGUAGES.folder);
            for tree in files
                .modded(&path)
                .filter_map(|it| tree_of(it, &mut Faults::default()))
            {
                let Some(known) = texts
                    .get(&**section)
                    .filter(|_| all.contains(&(id.clone(), GRAMMAR.into())))
                else {
                    let hint =
                        suggestion(section, texts.keys().copied().filter(|it| it != section));
                    unused.push(tree.place.fault(format!("not read; it needs a {GRAMMAR}.ron beside it, and the name of one of the game's files{hint}")));
                    continue;
                };
                let is_known = |text: &str| {
                    known.iter().any(|it| it == text)
                        || (section == section_of(WORDS) && super::ENGLISH.find(text).is_some())
                };
                let mut stale = tree
                    .pairs()
                    .iter()
                    .filter(|it| !it.0.name().is_some_and(is_known));
                if let Some((first, _)) = stale.next() {
                    unused.push(first.place.fault(format!("the game has no such text, so this is not used, nor are {} more in this file", stale.count())));
                }
            }
        }
        unused.0
    }
}
