//! True answers about the floors that are still to come.

use std::cmp::Reverse;

use crate::{
    content::{Content, Portal, Question, Trait},
    model::{FloorId, Run, Truth},
    rules::gods::god_of,
    worldgen::generate,
};

/// The dearest things, or the nearest places and creatures, that bear on a question. A floor
/// follows from the seed, so it can be looked at before anyone has been there.
pub fn answer(content: &Content, run: &Run, question: Question) -> Vec<Truth> {
    let mut truths = Vec::new();
    for depth in run.deepest + 1..=content.last_depth() {
        let floor = generate(content, run.seed, FloorId::Dungeon(depth));
        let items = floor
            .items
            .iter()
            .map(|(_, item)| item.kind)
            .filter(|&kind| match question {
                Question::ObjectsOfPower => content[kind].is_object_of_power(),
                Question::Books => content[kind].book.is_some(),
                Question::Treasures => content[kind].unique && !content[kind].token,
                Question::Champions | Question::Places => false,
            });
        let kinds = floor.monsters.iter().map(|placed| placed.kind);
        let champions = kinds
            .filter(|&kind| question == Question::Champions && content[kind].is(Trait::Unique));
        let places = floor
            .layout
            .tiles
            .iter()
            .map(|(_, tile)| tile)
            .filter(|&tile| {
                question == Question::Places
                    && (matches!(content[tile].portal, Some(Portal::Into(_)))
                        || god_of(content, tile).is_some())
            });
        truths.extend(items.map(|kind| Truth::Lies(kind, depth)));
        truths.extend(champions.map(|kind| Truth::Waits(kind, depth)));
        truths.extend(places.map(|tile| Truth::Stands(tile, depth)));
    }
    truths.sort_by_key(|truth| match *truth {
        Truth::Lies(kind, _) => Reverse(content[kind].price),
        _ => Reverse(0),
    });
    truths.dedup();
    truths.truncate(content.campaign.truths_per_answer as usize);
    truths
}
