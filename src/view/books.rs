//! What the character can tell of books, memorising and miscasts.

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::{Knowledge, blast, names, refusal_line};
use crate::{
    content::{Book, GodDef, Hindrance, Id, MISCAST_TIERS, SpellDef, counted},
    model::*,
    rules::{
        books::{
            self,
            memorising::{self, Student},
            tome,
        },
        casting::miscasts,
        experience::POINT,
        gods,
    },
};

const TIERS: [&str; MISCAST_TIERS] = ["harmless", "mild", "nasty", "severe"];

impl Knowledge<'_, '_> {
    pub fn student(&self) -> Student<'_> {
        Student {
            content: &self.content,
            guises: &self.guises,
            character: self.me.character,
            stats: self.me.stats,
            pack: self.me.pack,
        }
    }

    /// Every spell that is not yet known in the books that can be read, lowest level first.
    pub fn spells_on_offer(&self) -> Vec<Id<SpellDef>> {
        let student = self.student();
        let mut spells: Vec<_> = student
            .shelf()
            .filter(|&(kind, _)| books::is_open_to(&self.content, kind, self.me.character))
            .flat_map(|(_, book)| book.spells())
            .copied()
            .filter(|spell| !self.me.character.spells.contains(spell))
            .collect();
        spells.sort_by_key(|&spell| (self.content[spell].level, spell));
        spells.dedup();
        spells
    }

    /// Blurry vision and the roll together.
    pub fn chance_to_memorise(&self, spell: Id<SpellDef>) -> Chance {
        books::blur(&self.content, self.me.stats)
            .opposite()
            .and(self.student().failure(spell).chance_to_memorise())
    }

    /// "12 of 20 spells · 30 of 41 spell levels".
    pub fn spell_budget(&self) -> String {
        let (content, known) = (&*self.content, &self.me.character.spells);
        format!(
            "{} of {} spells · {} of {} spell levels",
            known.len(),
            content.books.memorising.most_spells,
            memorising::levels_taken(content, known),
            memorising::levels_allowed(content, self.me.stats),
        )
    }

    pub fn can_forget(&self) -> bool {
        memorising::can_forget(&self.content, self.me.character, self.me.library)
    }

    /// `None` if the spell cannot fail.
    pub fn worst_miscast(&self, spell: Id<SpellDef>) -> Option<&'static str> {
        let margin = self.student().failure(spell).worst_margin()?;
        let (rules, level) = (&self.content.rules.casting, self.content[spell].level);
        Some(TIERS[miscasts::worst_tier(rules, level, margin)])
    }

    /// Why no spell can be cast just now.
    pub fn bar_to_casting(&self) -> Option<Refusal> {
        let is = |hindrance, refusal| self.me.stats.is(hindrance).then_some(refusal);
        let from_source = self
            .embrace_odds()
            .err()
            .filter(|_| self.me.holding.is_none());
        from_source
            .or(is(Hindrance::Confused, Refusal::TooConfused))
            .or(is(Hindrance::Berserk, Refusal::Berserk))
    }

    pub fn words_of(&self, refusal: Refusal) -> &str {
        refusal_line(refusal).map_or("", |line| self.content.messages.get(line).1)
    }

    pub fn can_read(&self, item: Item) -> Result<(), Refusal> {
        books::check_reading(
            &self.content,
            item.kind,
            self.me.character,
            self.me.stats,
            *self.me.stamina,
        )
    }

    pub fn altar_underfoot(&self) -> Option<Id<GodDef>> {
        gods::god_of(&self.content, self.map.tile(self.here())?)
    }

    /// The same word for a whole turn, and perhaps another on the next.
    fn any_of<'a>(&self, words: &'a [String], key: u64) -> &'a str {
        words
            .choose(&mut Stream::Cosmetic.generator(self.run.seed, &[self.clock.turn, key]))
            .map_or("", String::as_str)
    }
}

/// Asked before the first turn of study.
pub(super) fn memorising_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Action::Memorise(spell) = action else {
        return None;
    };
    let (student, rules) = (knowledge.student(), &knowledge.content.books.memorising);
    (student.verdict(spell).is_ok() && knowledge.me.memorising.is_none_or(|it| it.spell != spell))
        .then_some(())?;
    let (chance, level) = (
        knowledge.chance_to_memorise(spell),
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
        .map(|closure| {
            format!(
                " To fail with this book brings a miscast of {}, likely severe.",
                closure.school.title()
            )
        });
    Some(format!(
        "This spell is {band} {} to {}: you succeed {chance} of the time, after {}.{}",
        knowledge.any_of(&rules.difficult, 1),
        knowledge.any_of(&rules.memorise, 2),
        counted(level, "turn"),
        danger.unwrap_or_default(),
    ))
}

pub(super) fn tome_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Action::Read(index, aim) = action else {
        return None;
    };
    let item = knowledge
        .me
        .pack
        .get(index)
        .filter(|&item| knowledge.can_read(item).is_ok())?;
    matches!(knowledge.content[item.kind].book, Some(Book::Tome)).then_some(())?;
    let rules = &knowledge.content.books.tome;
    let page = format!(
        "The book opens to a page covered in {} writing.",
        knowledge.any_of(&rules.inks, 3)
    );
    let foe = aim.and_then(|aim| knowledge.contact_at(aim)?.foe);
    let whom = foe.map_or("wherever it likes".into(), |foe| {
        format!("at {}", names::definite(foe.known.kind, foe.ghost))
    });
    let is_read = books::blur(&knowledge.content, knowledge.me.stats).opposite();
    let spell = Chance::percent(tome::share_of_spells(rules));
    let odds = format!(
        " It casts a spell {whom} {} of the time, and turns on you {}.",
        is_read.and(spell),
        is_read.and(spell.opposite())
    );
    let spells = rules
        .spells
        .iter()
        .map(|&(_, spell)| &knowledge.content[spell].ability);
    let caught = aim
        .into_iter()
        .cartesian_product(spells)
        .flat_map(|(aim, spell)| knowledge.caught_by(spell, aim));
    let caught = blast::subjects(caught.map(|(_, name)| name).unique())
        .map(|it| format!(" {it} may be caught in what comes of it."));
    let odds = if knowledge.guises.hides(item.kind) {
        ""
    } else {
        &odds
    };
    Some(page + odds + &caught.unwrap_or_default())
}

/// Manuals have the covers of spellbooks, so it is asked of every one of those that is unread.
pub(super) fn manual_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (content, Action::Read(index, _)) = (&*knowledge.content, action) else {
        return None;
    };
    let item = knowledge
        .me
        .pack
        .get(index)
        .filter(|&it| knowledge.can_read(it).is_ok())?;
    let is_unread = knowledge.guises.hides(item.kind)
        && !matches!(content[item.kind].book, Some(Book::Tome) | None);
    let may_be_manual = || {
        content
            .items
            .iter()
            .any(|(id, it)| matches!(it.book, Some(Book::Manual(_))) && knowledge.guises.hides(id))
    };
    let pool = knowledge.me.experience.pool / POINT;
    (is_unread && pool > 0 && may_be_manual()).then(|| {
        format!("If this book is a manual, reading it pours all {pool} of your unspent experience into its skill, whichever that is.")
    })
}
