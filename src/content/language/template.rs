//! Filling in the slots of a text. `docs/translating.md` lists the kinds.

use std::fmt::Display;

use super::{Language, Name, Phrase};
use crate::content::{Dice, capitalised};

/// What a slot can be filled with.
pub trait Argument: Display {
    fn phrase(&self) -> Phrase {
        Name::from(self.to_string()).phrase
    }
}

pub type Arguments<'a> = [(&'a str, &'a dyn Argument)];

impl Argument for Name {
    fn phrase(&self) -> Phrase {
        self.phrase.clone()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn phrase(&self) -> Phrase {
        T::phrase(self)
    }
}

macro_rules! plain_arguments {
    ($($kind:ty),*) => { $(impl Argument for $kind {})* };
}

plain_arguments!(
    std::fmt::Arguments<'_>,
    str,
    String,
    char,
    u8,
    u16,
    u32,
    u64,
    usize,
    i32,
    i64,
    f32,
    Dice,
    std::path::Display<'_>
);

/// What may follow a slot's name: a case, a choice by number, or a choice by gender.
const MARKS: [char; 3] = [':', '#', '?'];

/// One pass, so that braces inside a value stay as they are. So does a slot with no value.
pub(super) fn substitute(
    template: &str,
    mut value_of: impl FnMut(&str) -> Option<String>,
) -> String {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some((before, opened)) = rest.split_once('{')
        && let Some((slot, after)) = opened.split_once('}')
    {
        filled.extend([
            before,
            &value_of(slot).unwrap_or_else(|| format!("{{{slot}}}")),
        ]);
        rest = after;
    }
    filled + rest
}

/// One side of "seize|seizes".
pub fn conjugate(forms: &str, second_person: bool) -> &str {
    forms.split_once('|').map_or(
        forms,
        |(you, other)| if second_person { you } else { other },
    )
}

impl Language {
    pub fn fill(&self, template: &str, second_person: bool, arguments: &Arguments) -> String {
        let named = |name: &str| {
            arguments
                .iter()
                .find(|it| it.0.eq_ignore_ascii_case(name))
                .map(|it| it.1)
        };
        let by_number = |amount: &dyn Argument, forms: &str| {
            // A text that is still in English has the forms of English.
            let language = if self.0.translation.leaves_in_english(template) {
                Self::english()
            } else {
                self
            };
            let form = language.0.grammar.form_for(&amount.to_string());
            forms.split('/').take(form + 1).last().map(str::to_owned)
        };
        substitute(template, |slot| {
            let (name, detail) = slot.split_at(slot.find(MARKS).unwrap_or(slot.len()));
            let Some(argument) = named(name) else {
                return match slot.contains('|') {
                    true => Some(conjugate(slot, second_person).into()),
                    false => by_number(named("amount").filter(|_| slot.contains('/'))?, slot),
                };
            };
            let value = match detail.split_at_checked(1) {
                None => argument.to_string(),
                Some((":", case)) => self.inflect(&argument.phrase(), case),
                Some(("#", forms)) => return by_number(argument, forms),
                Some((_, choices)) => {
                    return Some(
                        by_gender(self.0.grammar.gender_of(&argument.phrase().noun), choices)
                            .into(),
                    );
                }
            };
            Some(if name.starts_with(char::is_uppercase) {
                capitalised(&value)
            } else {
                value
            })
        })
    }
}

/// From "m=he/f=she/it", the first that has this gender or none.
fn by_gender<'a>(gender: &str, choices: &'a str) -> &'a str {
    let fitting = |choice: &'a str| match choice.split_once('=') {
        Some((wanted, text)) => (wanted == gender).then_some(text),
        None => Some(choice),
    };
    choices.split('/').find_map(fitting).unwrap_or_default()
}

/// In lower case, and without those that only choose by person or by the amount.
fn slot_names(template: &str) -> Vec<String> {
    let mut names = Vec::new();
    substitute(template, |slot| {
        let name = slot
            .split(MARKS)
            .next()
            .filter(|it| !it.contains(['|', '/']));
        names.extend(name.map(str::to_lowercase));
        None
    });
    names
}

/// Fails if a text has a slot that its original lacks, and that is not among the `others`.
pub(super) fn check_slots(text: &str, original: &str, others: &[&str]) -> Result<(), String> {
    let known = slot_names(original);
    if text.matches('{').count() != text.matches('}').count()
        && original.matches('{').count() == original.matches('}').count()
    {
        return Err("a slot needs both of its braces".into());
    }
    match slot_names(text)
        .into_iter()
        .find(|it| !known.contains(it) && !others.contains(&&**it))
    {
        Some(slot) => Err(format!(
            "nothing fills {{{slot}}} here; the game's own text is {original:?}"
        )),
        None => Ok(()),
    }
}
