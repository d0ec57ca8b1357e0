//! Books, the Tome's tables, miscasts and altars.

use super::Checklist;
use crate::content::{Book, Content, MAX_SPELLS_IN_A_BOOK, Skill};
use strum::VariantArray;

pub fn check(content: &Content, list: &mut Checklist) {
    list.file("data/books.ron");
    let (rules, tome) = (&content.books, &content.books.tome);
    let wording = &rules.memorising;
    list.require_of(
        &["covers"],
        !rules.covers.is_empty(),
        "there must be at least one cover",
    );
    list.require_of(
        &["memorising", "tome"],
        !(wording.difficult.is_empty() || wording.memorise.is_empty() || tome.inks.is_empty()),
        "difficult, memorise and inks each need a word",
    );
    list.require_of(
        &["memorising"],
        wording.bands.is_sorted_by_key(|band| band.0)
            && wording.bands.last().is_some_and(|band| band.0 >= 100),
        "bands must rise to 100",
    );
    list.require_of(
        &["tome"],
        tome.mishaps.values().map(|it| it.chance).sum::<i32>() <= 100,
        "the Tome's mishaps come to more than 100 percent",
    );
    list.require_of(
        &["tome"],
        tome.spells.is_sorted_by_key(|row| row.0)
            && tome
                .spells
                .first()
                .is_some_and(|row| i32::from(row.0) <= tome.draw.min() + 1),
        "the Tome's spells must rise from the lowest draw",
    );
    for school in Skill::VARIANTS.iter().filter(|skill| skill.is_school()) {
        let is_whole = rules
            .miscasts
            .get(school)
            .is_some_and(|tiers| tiers.iter().all(|tier| !tier.is_empty()));
        list.require_of(
            &["miscasts"],
            is_whole,
            format!("{:?} needs a miscast in each tier", school.id()),
        );
    }

    list.file("data/items.ron");
    for (id, item) in content.items.iter() {
        let Some(book) = &item.book else { continue };
        list.entry(id.as_str());
        list.require(
            item.relic.is_none() && item.usable.is_none() && item.slot.is_none(),
            "a book cannot be a relic, usable or worn",
        );
        list.require_of(
            &["book"],
            !matches!(book, Book::Spells { .. })
                || (1..=MAX_SPELLS_IN_A_BOOK).contains(&book.spells().len()),
            format!("a spellbook holds 1 to {MAX_SPELLS_IN_A_BOOK} spells"),
        );
        list.require(
            book.closure().is_none_or(|it| it.school.is_school()),
            "what closes a book must be a school",
        );
    }

    list.file("data/gods.ron");
    for (id, god) in content.gods.iter() {
        list.entry(id.as_str());
        let altar = &content[god.altar];
        list.require_of(
            &["altar"],
            altar.is_ground() && altar.stairs.is_none(),
            "its altar must be open ground",
        );
    }
}
