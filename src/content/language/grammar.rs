//! Plurals, genders, cases and articles, by the rules in a `grammar.ron`.

use std::{collections::BTreeMap, fmt, ops::Deref};

use serde::{Deserialize, Deserializer, de::Error};

use super::{
    Language,
    template::{check_slots, substitute},
};

/// In a noun's forms, where its pattern's `ending` goes.
const ENDING: char = '~';
const FULLEST_PATTERN: &str = "{count} {adjectives}{noun}";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grammar {
    /// As its speakers write it.
    pub name: String,
    /// The first that fits a number gives its form.
    numbers: Vec<NumberRule>,
    /// The form of every other number, and of dice.
    other_numbers: u8,
    /// For a noun that is not listed, the first ending that fits, and what it becomes.
    plural_endings: Vec<(String, String)>,
    /// What follows this is no part of the word that takes a plural ending.
    plural_before: Option<String>,
    /// The first that fits is used.
    patterns: Vec<Pattern>,
    nouns: BTreeMap<String, Noun>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct NumberRule {
    /// Counted from 0, which is the singular.
    form: u8,
    from: u64,
    to: u64,
    /// It looks at only so many of the number's last digits.
    #[serde(default)]
    digits: Option<u8>,
}

/// How an article, adjectives and a noun are put together.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pattern {
    article: Article,
    #[serde(default)]
    gender: Option<String>,
    #[serde(default)]
    case: Option<String>,
    /// It fits only words that start with one of these letters.
    #[serde(default)]
    before: Option<String>,
    #[serde(deserialize_with = "pattern_text")]
    text: String,
    /// For each adjective.
    #[serde(default)]
    ending: String,
}

fn pattern_text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let text = String::deserialize(from)?;
    check_slots(&text, FULLEST_PATTERN, &[]).map_err(D::Error::custom)?;
    Ok(text)
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Noun {
    gender: String,
    /// By the form of its number.
    forms: Vec<String>,
    cases: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Article {
    #[default]
    Bare,
    Definite,
    Indefinite,
    Counted,
}

/// A noun and what goes with it, in no case yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase {
    pub article: Article,
    pub count: String,
    pub adjectives: Vec<String>,
    pub noun: String,
    /// Used if the grammar has none for it.
    pub plural: Option<String>,
    /// Follows it unchanged.
    pub tail: String,
}

/// What something is called. It reads as its plainest form, and a template can put it in any case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name {
    text: String,
    pub(super) phrase: Phrase,
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.text
    }
}

impl<T: AsRef<str>> From<T> for Name {
    fn from(text: T) -> Self {
        let text = text.as_ref().to_owned();
        Self {
            phrase: Phrase {
                noun: text.clone(),
                ..Phrase::default()
            },
            text,
        }
    }
}

impl Grammar {
    pub(super) fn form_for(&self, amount: &str) -> usize {
        let number = amount.trim_start_matches(['+', '-']).parse::<u64>().ok();
        let fits = |rule: &&NumberRule| {
            let modulus = rule.digits.and_then(|it| 10_u64.checked_pow(it.into()));
            number.is_some_and(|it| {
                (rule.from..=rule.to).contains(&modulus.map_or(it, |modulus| it % modulus))
            })
        };
        self.numbers
            .iter()
            .find(fits)
            .map_or(self.other_numbers, |it| it.form)
            .into()
    }

    /// A name that is not listed, such as "ghost of Oskar", goes by its first word.
    pub(super) fn gender_of(&self, noun: &str) -> &str {
        let listed = self
            .nouns
            .get(noun)
            .or_else(|| self.nouns.get(noun.split(' ').next()?));
        listed.map_or("", |it| &it.gender)
    }

    fn regular_plural(&self, name: &str) -> String {
        let end = self.plural_before.as_ref().and_then(|it| name.find(it));
        let (noun, rest) = name.split_at(end.unwrap_or(name.len()));
        let fitted = self
            .plural_endings
            .iter()
            .find_map(|(one, many)| Some((noun.strip_suffix(one)?, &**many)));
        let (stem, ending) = fitted.unwrap_or((noun, ""));
        format!("{stem}{ending}{rest}")
    }
}

impl Language {
    pub(super) fn inflect(&self, phrase: &Phrase, case: &str) -> String {
        let grammar = &self.0.grammar;
        let (gender, first) = (
            grammar.gender_of(&phrase.noun),
            phrase.adjectives.first().unwrap_or(&phrase.noun),
        );
        let pattern = grammar.patterns.iter().find(|it| {
            it.article == phrase.article
                && it.gender.as_ref().is_none_or(|it| it == gender)
                && it.case.as_ref().is_none_or(|it| it == case)
                && it
                    .before
                    .as_ref()
                    .is_none_or(|it| first.starts_with(|letter| it.contains(letter)))
        });
        let plain = match phrase.article {
            Article::Counted => FULLEST_PATTERN,
            _ => "{adjectives}{noun}",
        };
        let (template, ending) = pattern.map_or((plain, ""), |it| (&it.text, &it.ending));
        let form = match phrase.article {
            Article::Counted => grammar.form_for(&phrase.count),
            _ => 0,
        };
        let listed = grammar.nouns.get(&phrase.noun).and_then(|noun| {
            noun.cases
                .get(case)
                .and_then(|it| it.get(form))
                .or(noun.forms.get(form))
        });
        let noun = match (listed, &phrase.plural) {
            (Some(listed), _) => listed.replace(ENDING, ending),
            _ if form == 0 => phrase.noun.clone(),
            (None, Some(plural)) => plural.clone(),
            (None, None) => grammar.regular_plural(&phrase.noun),
        };
        let adjectives: String = phrase
            .adjectives
            .iter()
            .map(|adjective| {
                self.say(
                    "name.adjective",
                    &[("adjective", &format!("{adjective}{ending}"))],
                )
            })
            .collect();
        // Without cases of their own, so that a pattern cannot lead back here.
        let parts = [
            ("count", &phrase.count),
            ("adjectives", &adjectives),
            ("noun", &noun),
        ];
        substitute(template, |slot| {
            parts.iter().find(|it| it.0 == slot).map(|it| it.1.clone())
        }) + &phrase.tail
    }

    pub fn name(&self, phrase: Phrase) -> Name {
        Name {
            text: self.inflect(&phrase, ""),
            phrase,
        }
    }

    /// "the wolf".
    pub fn the(&self, noun: &str) -> Name {
        self.name(Phrase {
            article: Article::Definite,
            noun: noun.into(),
            ..Phrase::default()
        })
    }

    /// "a wolf", "an arrow".
    pub fn one(&self, noun: &str) -> Name {
        self.name(Phrase {
            article: Article::Indefinite,
            noun: noun.into(),
            ..Phrase::default()
        })
    }

    /// "1 rat", "2 rats", "1d4 rats".
    pub fn counted(&self, count: impl fmt::Display, noun: &str) -> Name {
        self.name(Phrase {
            article: Article::Counted,
            count: count.to_string(),
            noun: noun.into(),
            ..Phrase::default()
        })
    }
}
