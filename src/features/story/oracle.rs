//! True answers about the floors that are still to come.

use std::cmp::Reverse;

use bevy::prelude::*;

use crate::{
    content::{Content, Portal, Question, Road, Trait},
    engine::{FloorId, Run, Truth},
    features::{
        dungeon::generation::{Blueprint, generate},
        gods::worship::god_of,
    },
};

/// The floors still to come, kept because questions come three at a time.
#[derive(Resource)]
struct Foreseen {
    /// The content, the seed, the deepest floor reached, the road taken and whether it may fork.
    from: (u64, u64, i32, Road, bool),
    floors: Vec<(i32, Blueprint)>,
}

/// A floor follows from the seed, so it can be looked at before anyone has been there.
pub fn answer(world: &mut World, content: &Content, question: Question) -> Vec<Truth> {
    let run @ &Run { seed, deepest, .. } = world.resource();
    let from = (
        content.fingerprint,
        seed,
        deepest,
        run.road.clone(),
        run.has_forks,
    );
    if world
        .get_resource::<Foreseen>()
        .is_none_or(|it| it.from != from)
    {
        let make = |depth| {
            (
                depth,
                generate(content, seed, &run.road, FloorId::Dungeon(depth)),
            )
        };
        // Nothing is certain of a region that may not be taken.
        let ahead =
            (deepest + 1..=content.last_depth()).filter(|&it| !run.is_undecided(content, it));
        let floors = ahead.map(make).collect();
        world.insert_resource(Foreseen { from, floors });
    }
    truths(content, &world.resource::<Foreseen>().floors, question)
}

/// The dearest things, or the nearest places and creatures, that bear on a question.
fn truths(content: &Content, floors: &[(i32, Blueprint)], question: Question) -> Vec<Truth> {
    let mut truths = Vec::new();
    for &(depth, ref floor) in floors {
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
