//! The language that the player reads: the interface's words, its grammar, and translations of the data's texts.

mod grammar;
mod template;
pub(super) mod texts;
pub(super) mod translation;

use std::{
    collections::BTreeMap,
    fmt::Debug,
    sync::{Arc, LazyLock},
};

use self::{grammar::Grammar, translation::Translation};
pub use self::{
    grammar::{Article, Name, Phrase},
    template::{Argument, Arguments, conjugate},
};
use super::{
    Faults, Sources, Words, files::Files, layers::Layered, suggestion, wording::snake_case,
};
use crate::notation::Node;

pub(super) const WORDS: &str = "data/words.ron";
const GRAMMAR: &str = "data/grammar.ron";

/// The text of a key in `data/words.ron`. The first argument is anything with a method `language`.
macro_rules! text {
    ($from:expr, $key:literal) => {
        $from.language().text($key)
    };
}

/// As [`text`], with its slots filled in as `format!` fills named ones.
macro_rules! say {
    ($from:expr, $key:literal $(, $slot:ident $(= $value:expr)?)+ $(,)?) => {
        $from.language().say($key, &[$((stringify!($slot), &$crate::content::say!(@ $slot $($value)?))),+])
    };
    (@ $slot:ident) => { $slot };
    (@ $slot:ident $value:expr) => { $value };
}

pub(crate) use {say, text};

/// An enum whose variants each have a word, under a key such as `skill.nature_lore`.
pub trait Labelled: Debug {
    const GROUP: &'static str;
}

/// Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Language(Arc<Parts>);

#[derive(Debug, Default)]
struct Parts {
    words: BTreeMap<String, Words>,
    grammar: Grammar,
    translation: Translation,
}

static ENGLISH: LazyLock<Language> = LazyLock::new(|| {
    let faults = &mut Faults::default();
    Language::read(
        &Files::survey(&Sources::built_in(), faults),
        None,
        faults,
        |_, _| {},
    )
});

impl Language {
    /// So that `text!` and `say!` take a language as they take anything that has one.
    pub(crate) fn language(&self) -> &Self {
        self
    }

    /// As it is built in.
    pub fn english() -> &'static Self {
        &ENGLISH
    }

    /// One that no mod has is English.
    pub(super) fn load(files: &Files, id: Option<&str>, faults: &mut Faults) -> Self {
        Self::read(files, id, faults, check_words)
    }

    fn read(
        files: &Files,
        id: Option<&str>,
        faults: &mut Faults,
        check: fn(&Node, &mut Faults),
    ) -> Self {
        let (translation, grammar) = id
            .and_then(|id| Translation::load(files, id, faults))
            .unzip();
        let translation = translation.unwrap_or_default();
        let english = || {
            Layered::load(files, GRAMMAR, faults)?
                .read(GRAMMAR, &|_| Ok(()), faults)
                .map(|it| it.value)
        };
        let grammar = grammar.or_else(english).unwrap_or_default();
        let words = Layered::load(files, WORDS, faults).and_then(|mut words| {
            check(&words.tree, faults);
            translation.apply(WORDS, &mut words.tree);
            words.read(WORDS, &|_| Ok(()), faults)
        });
        Self(Arc::new(Parts {
            words: words.map(|it| it.value).unwrap_or_default(),
            grammar,
            translation,
        }))
    }

    /// Puts the texts of one of the game's files into this language.
    pub(super) fn translate(&self, path: &str, tree: &mut Node) {
        self.0.translation.apply(path, tree);
    }

    /// The English texts of one of the game's files that have this translation.
    pub(super) fn originals(&self, section: &str, text: &str) -> impl Iterator<Item = &str> {
        self.0
            .translation
            .pairs(section)
            .filter(move |it| it.1 == text)
            .map(|it| &**it.0)
    }

    /// What killed a hero, from its English.
    pub(super) fn heros_killer<'a>(&'a self, english: &'a str) -> &'a str {
        self.0
            .translation
            .pairs(translation::HEROES)
            .find(|it| it.0 == english)
            .map_or(english, |it| it.1)
    }

    pub fn own_name(&self) -> &str {
        &self.0.grammar.name
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.words.keys().map(String::as_str)
    }

    pub fn find(&self, key: &str) -> Option<&'static str> {
        self.0
            .words
            .get(key)
            .or_else(|| ENGLISH.0.words.get(key))
            .map(|it| it.0)
    }

    /// A test holds the keys in the code to those in the file.
    pub fn text(&self, key: &str) -> &'static str {
        self.find(key).unwrap_or_default()
    }

    pub fn say(&self, key: &str, arguments: &Arguments) -> String {
        self.fill(self.text(key), false, arguments)
    }

    pub fn label<T: Labelled>(&self, variant: T) -> &'static str {
        self.text(&format!("{}.{}", T::GROUP, snake_case(variant)))
    }
}

/// A mod can change a text, but can add no key and no slot, since nothing would read or fill them.
fn check_words(words: &Node, faults: &mut Faults) {
    for (key, text) in words.pairs() {
        let Some((name, changed)) = key.name().zip(text.name()).filter(|_| !faults.is_full())
        else {
            continue;
        };
        match ENGLISH.find(name) {
            Some(usual) => {
                _ = faults.keep(
                    template::check_slots(changed, usual, &[]).map_err(|it| text.place.fault(it)),
                )
            }
            None => faults.push(key.place.fault(format!(
                "there is no text {name:?}{}",
                suggestion(name, ENGLISH.keys())
            ))),
        }
    }
}
