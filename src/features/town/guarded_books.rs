//! The books that a faction keeps for its ranks, and the odds of stealing from it.

use crate::{
    content::{Content, FactionDef, Id, ItemDef, Skill},
    engine::{Chance, Library},
    features::story::progress::Facts,
};

/// Each with the rank that opens it.
pub fn books_unhad<'a>(
    content: &'a Content,
    library: &'a Library,
    faction: Id<FactionDef>,
) -> impl Iterator<Item = (usize, Id<ItemDef>)> {
    content[faction]
        .books()
        .filter(|(_, book)| !library.given.contains(book))
}

/// The least guarded book that the player has no right to, and the chance of getting away with it.
pub fn book_to_steal(facts: &Facts, faction: Id<FactionDef>) -> Option<(Id<ItemDef>, Chance)> {
    let rank = facts
        .me
        .membership
        .filter(|it| it.faction == faction)
        .map(|it| it.rank);
    let (opens_at, book) = books_unhad(facts.content, facts.me.library, faction)
        .find(|&(opens_at, _)| Some(opens_at) > rank)?;
    Some((book, theft_chance(facts, opens_at)))
}

/// The chance of getting away with something that so many ranks guard.
fn theft_chance(facts: &Facts, ranks: usize) -> Chance {
    let (rules, knack) = (
        &facts.content.campaign.theft,
        facts.me.character.skills.total(Skill::is_sneaking),
    );
    Chance::percent(
        (rules.chance + rules.per_skill * knack - rules.per_rank * ranks as i32).min(rules.best),
    )
}

/// Each robbery of a cache makes the next as much harder as a rank does.
pub fn robbery_chance(facts: &Facts) -> Chance {
    theft_chance(
        facts,
        1 + facts
            .me
            .library
            .from_cache
            .values()
            .filter(|&&earned| !earned)
            .count(),
    )
}
