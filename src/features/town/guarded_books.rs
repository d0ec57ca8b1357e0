//! The books that a faction keeps for its ranks, and the odds of stealing one.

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
    let rules = &facts.content.campaign.theft;
    let rank = facts
        .me
        .membership
        .filter(|it| it.faction == faction)
        .map(|it| it.rank);
    let (opens_at, book) = books_unhad(facts.content, facts.me.library, faction)
        .find(|&(opens_at, _)| Some(opens_at) > rank)?;
    let knack = facts.me.character.skills.total(Skill::is_sneaking);
    let percent = rules.chance + rules.per_skill * knack - rules.per_rank * opens_at as i32;
    Some((book, Chance::percent(percent.min(rules.best))))
}
