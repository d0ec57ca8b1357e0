//! What the character can tell of books and of memorising.

mod warnings;
pub mod wording;

use bevy::prelude::*;

use super::{
    components::Memorising,
    memorising,
    memorising::Student,
    reading,
    reading::{check_reading, is_open_to},
    tome,
};
use crate::{
    content::{Book, Id, ItemDef, Skill, SpellDef, Tone, say, text},
    engine::{
        Action, Chance, Item, Refusal, Stage,
        view::{AddView, Knowledge, StatusLine},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins((wording::plugin, warnings::plugin))
        .add_hurdle(Stage::Check, scroll_hurdle)
        .add_status_lines(memorising_line)
        .add_status_lines(amnesia_line);
}

pub fn student<'a>(knowledge: &'a Knowledge) -> Student<'a> {
    Student {
        content: &knowledge.content,
        unidentified: &knowledge.unidentified,
        character: knowledge.me.character,
        stats: knowledge.me.stats,
        pack: knowledge.me.pack,
        library: knowledge.me.library,
    }
}

/// Every spell that is not yet known and is in a book that can be read or has been watched enough, lowest level first.
pub fn spells_on_offer(knowledge: &Knowledge) -> Vec<Id<SpellDef>> {
    let student = student(knowledge);
    let mut spells: Vec<_> = student
        .shelf()
        .filter(|&(kind, _)| is_open_to(&knowledge.content, kind, knowledge.me.character))
        .flat_map(|(_, book)| book.spells())
        .chain(
            student
                .library
                .watched
                .keys()
                .filter(|&&it| student.library.has_watched(it, &knowledge.content)),
        )
        .copied()
        .filter(|spell| !knowledge.me.character.spells.contains(spell))
        .collect();
    spells.sort_by_key(|&spell| (knowledge.content[spell].level, spell));
    spells.dedup();
    spells
}

/// Blurry vision and the roll together.
pub fn chance_to_memorise(knowledge: &Knowledge, spell: Id<SpellDef>) -> Chance {
    reading::blur(&knowledge.content, knowledge.me.stats)
        .opposite()
        .and(student(knowledge).failure(spell).chance_to_memorise())
}

/// "12 of 20 spells · 30 of 41 spell levels".
pub fn spell_budget(knowledge: &Knowledge) -> String {
    let (content, known) = (&*knowledge.content, &knowledge.me.character.spells);
    say!(
        content,
        "books.of_spells_of",
        count = known.len(),
        most_spells = content.books.memorising.most_spells,
        levels_taken = memorising::levels_taken(content, known),
        levels_allowed = memorising::levels_allowed(content, knowledge.me.stats)
    )
}

pub fn can_forget_a_spell(knowledge: &Knowledge) -> bool {
    memorising::can_forget(
        &knowledge.content,
        knowledge.me.character,
        knowledge.me.library,
    )
}

pub fn can_read(knowledge: &Knowledge, item: Item) -> Result<(), Refusal> {
    check_reading(
        &knowledge.content,
        item.kind,
        knowledge.me.character,
        knowledge.me.stats,
        *knowledge.me.stamina,
    )
}

fn scroll_hurdle(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    if let Action::Use(index, _) = action
        && let Some(scroll) = knowledge
            .me
            .pack
            .get(index)
            .filter(|it| knowledge.content[it.kind].scroll)
    {
        can_read(knowledge, scroll)?;
    }
    Ok(Chance::CERTAIN)
}

/// What there is to say of a book that is known for what it is.
pub fn book_facts(knowledge: &Knowledge, kind: Id<ItemDef>, book: &Book) -> Vec<String> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let rules = &content.books;
    match book {
        Book::Spells {
            closed: Some(closure),
            ..
        } if !is_open_to(content, kind, me.character) => vec![say!(
            content,
            "books.you_cannot_read",
            closed_spellcasting = rules.memorising.closed_spellcasting,
            school = closure.school.title(content.language()),
            closed_school = rules.memorising.closed_school
        )],
        Book::Spells { spells, .. } => spells
            .iter()
            .map(|&it| {
                say!(
                    content,
                    "books.spell_and_level",
                    spell = content[it].name,
                    level = content[it].level
                )
            })
            .collect(),
        Book::Manual(skill) => vec![
            say!(
                content,
                "books.pours_all_your",
                skill = skill.title(content.language())
            ),
            say!(
                content,
                "books.crumbles_after_readings",
                readings = rules.manual_readings
            ),
        ],
        Book::Tome => {
            let mishaps =
                rules.tome.mishaps.iter().map(|(omen, it)| {
                    format!("{}% {}", it.chance, content.language().label(*omen))
                });
            let power = tome::power(&rules.tome, me.stats.skills.get(Skill::Evocation));
            let spell = say!(
                content,
                "books.spell_at_power",
                share_of_spells = tome::share_of_spells(&rules.tome),
                power
            );
            [spell]
                .into_iter()
                .chain(mishaps)
                .chain([say!(
                    content,
                    "books.loud_and_costs",
                    stamina = rules.tome.stamina
                )])
                .collect()
        }
    }
}

fn memorising_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let Memorising { spell, turns } = *knowledge.me.get::<Memorising>()?;
    Some(StatusLine::new(
        Tone::Source,
        say!(
            knowledge,
            "books.memorising",
            turns,
            level = knowledge.content[spell].level
        ),
        text!(knowledge, "books.attack_or_doing"),
    ))
}

fn amnesia_line(knowledge: &Knowledge) -> Option<StatusLine> {
    knowledge.me.library.may_forget.then_some(())?;
    Some(StatusLine::new(
        Tone::Source,
        text!(knowledge, "books.ready_to_forget"),
        text!(knowledge, "books.choose_spell_from"),
    ))
}
