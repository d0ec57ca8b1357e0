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
    content::{Book, Id, ItemDef, Skill, SpellDef, Tone, counted},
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
    format!(
        "{} of {} spells · {} of {} spell levels",
        known.len(),
        content.books.memorising.most_spells,
        memorising::levels_taken(content, known),
        memorising::levels_allowed(content, knowledge.me.stats),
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
        } if !is_open_to(content, kind, me.character) => vec![format!(
            "you cannot read it without Spellcasting {} and {} {}, or the right god",
            rules.memorising.closed_spellcasting,
            closure.school.title(),
            rules.memorising.closed_school,
        )],
        Book::Spells { spells, .. } => spells
            .iter()
            .map(|&it| format!("{} {}", content[it].name, content[it].level))
            .collect(),
        Book::Manual(skill) => vec![
            format!(
                "pours all your unspent experience into {}, past the usual limit",
                skill.title()
            ),
            format!(
                "crumbles after {}",
                counted(rules.manual_readings, "reading")
            ),
        ],
        Book::Tome => {
            let mishaps = rules
                .tome
                .mishaps
                .iter()
                .map(|(omen, it)| format!("{}% {omen:?}", it.chance).to_lowercase());
            let power = tome::power(&rules.tome, me.stats.skills.get(Skill::Evocation));
            let spell = format!(
                "{}% a spell, at power {power}",
                tome::share_of_spells(&rules.tome)
            );
            [spell]
                .into_iter()
                .chain(mishaps)
                .chain([format!("loud, and costs {} stamina", rules.tome.stamina)])
                .collect()
        }
    }
}

fn memorising_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let Memorising { spell, turns } = *knowledge.me.get::<Memorising>()?;
    Some(StatusLine::new(
        Tone::Source,
        format!("Memorising {turns} / {}", knowledge.content[spell].level),
        "An attack, or doing anything else, starts it over.",
    ))
}

fn amnesia_line(knowledge: &Knowledge) -> Option<StatusLine> {
    knowledge.me.library.may_forget.then_some(())?;
    Some(StatusLine::new(
        Tone::Source,
        "Ready to forget",
        "Choose the spell from the end of your list of spells.",
    ))
}
