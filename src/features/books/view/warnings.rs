//! The questions before memorising and reading.

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::{can_read, chance_to_memorise, student};
use crate::{
    content::{Book, Conduct, say, text},
    engine::{
        Action, Chance, Stream, experience,
        view::{AddView, Knowledge, subjects},
    },
    features::{
        abilities::view::blast::caught_by,
        books::{components::Memorising, reading, tome},
        gods::view::piety_warning,
    },
};

pub fn plugin(app: &mut App) {
    app.add_warning(memorising_warning)
        .add_warning(tome_warning)
        .add_warning(manual_warning)
        .add_warning(displeasure_warning);
}

/// The same word for a whole turn, and perhaps another on the next.
fn any_of<'a>(knowledge: &Knowledge, words: &'a [String], key: u64) -> &'a str {
    words
        .choose(&mut Stream::Cosmetic.generator(knowledge.run.seed, &[knowledge.clock.turn, key]))
        .map_or("", String::as_str)
}

/// Asked before the first turn of study.
fn memorising_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Action::Memorise(spell) = action else {
        return None;
    };
    let (student, rules) = (student(knowledge), &knowledge.content.books.memorising);
    (student.verdict(spell).is_ok()
        && knowledge
            .me
            .get::<Memorising>()
            .is_none_or(|it| it.spell != spell))
    .then_some(())?;
    let (chance, level) = (
        chance_to_memorise(knowledge, spell),
        knowledge.content[spell].level,
    );
    let (_, band) = rules
        .bands
        .iter()
        .find(|&&(top, _)| chance.whole_percent() <= top.into())?;
    let danger = student
        .book_of(spell)
        .ok()
        .and_then(Book::closure)
        .filter(|_| !knowledge.me.library.has_watched(spell, &knowledge.content))
        .map(|closure| {
            say!(
                knowledge,
                "books.to_fail_with",
                school = closure.school.title(knowledge.language())
            )
        });
    Some(say!(
        knowledge,
        "books.this_spell_is",
        band,
        hard = any_of(knowledge, &rules.difficult, 1),
        learn = any_of(knowledge, &rules.memorise, 2),
        chance,
        turns = level,
        danger = danger.unwrap_or_default()
    ))
}

fn tome_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Action::Read(index, aim) = action else {
        return None;
    };
    let item = knowledge
        .me
        .pack
        .get(index)
        .filter(|&item| can_read(knowledge, item).is_ok())?;
    matches!(knowledge.content[item.kind].book, Some(Book::Tome)).then_some(())?;
    let rules = &knowledge.content.books.tome;
    let page = say!(
        knowledge,
        "books.book_opens_to",
        ink = any_of(knowledge, &rules.inks, 3)
    );
    let foe = aim.and_then(|aim| knowledge.creatures.contact_at(aim)?.foe);
    let whom = foe.map_or(text!(knowledge, "books.wherever_it_likes").into(), |foe| {
        say!(knowledge, "books.at_foe", foe = foe.name())
    });
    let is_read = reading::blur(&knowledge.content, knowledge.me.stats).opposite();
    let spell = Chance::percent(tome::share_of_spells(rules));
    let odds = say!(
        knowledge,
        "books.it_casts_spell",
        whom,
        chance = is_read.and(spell),
        second_chance = is_read.and(spell.opposite())
    );
    let spells = rules
        .spells
        .iter()
        .map(|&(_, spell)| &knowledge.content[spell].ability);
    let caught = aim
        .into_iter()
        .cartesian_product(spells)
        .flat_map(|(aim, spell)| caught_by(knowledge, spell, aim));
    let caught = subjects(&knowledge.content, caught.map(|(_, name)| name).unique())
        .map(|it| say!(knowledge, "books.may_be_caught", value = it));
    let odds = if knowledge.unidentified.hides(item.kind) {
        ""
    } else {
        &odds
    };
    Some(page + odds + &caught.unwrap_or_default())
}

/// Manuals have the covers of spellbooks, so it is asked of every one of those that is unread.
fn manual_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (content, Action::Read(index, _)) = (&*knowledge.content, action) else {
        return None;
    };
    let item = knowledge
        .me
        .pack
        .get(index)
        .filter(|&it| can_read(knowledge, it).is_ok())?;
    let is_unread = knowledge.unidentified.hides(item.kind)
        && !matches!(content[item.kind].book, Some(Book::Tome) | None);
    let may_be_manual = || {
        content.items.iter().any(|(id, it)| {
            matches!(it.book, Some(Book::Manual(_))) && knowledge.unidentified.hides(id)
        })
    };
    let pool = knowledge.me.experience.pool / experience::POINT;
    (is_unread && pool > 0 && may_be_manual()).then(|| say!(content, "books.if_this_book", pool))
}

fn displeasure_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let is_beginning =
        matches!(action, Action::Memorise(_)) && knowledge.me.get::<Memorising>().is_none();
    piety_warning(knowledge, Conduct::Memorising).filter(|_| is_beginning)
}
