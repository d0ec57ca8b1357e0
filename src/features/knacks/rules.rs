//! Which knacks are on offer, and taking one.

use bevy::prelude::*;
use itertools::Itertools;
use rand::RngExt;

use crate::{
    content::{Content, Id, KnackDef, digest},
    engine::*,
    features::story::progress::{Facts, Progress},
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::TakeKnack(_)), check)
        .add_rule(Stage::Perform, on_action!(Action::TakeKnack(_)), take);
}

/// How many the character's levels have earned that are still to choose.
pub fn owed(content: &Content, character: &Character, level: i32) -> i32 {
    (level / content.rules.knacks.levels_each - character.knacks.len() as i32).max(0)
}

/// Each knack draws its own lot, so a skill that is raised meanwhile changes an offer only by adding to its rivals.
pub fn offer(facts: &Facts) -> Vec<Id<KnackDef>> {
    let (content, character) = (facts.content, facts.me.character);
    if owed(content, character, facts.me.stats.level) == 0 {
        return Vec::new();
    }
    let is_allowed = |&(id, knack): &(_, &KnackDef)| {
        character.skills.meets(&knack.skills)
            && !character.knacks.contains(&id)
            && facts.meets(&knack.when)
    };
    let lot = |id: &Id<KnackDef>| {
        let keys = [character.knacks.len() as u64, digest(id.as_str().bytes())];
        Stream::Knacks
            .generator(facts.run.seed, &keys)
            .random::<u64>()
    };
    let allowed = content.knacks.iter().filter(is_allowed).map(|it| it.0);
    allowed
        .sorted_by_cached_key(lot)
        .take(content.rules.knacks.offered as usize)
        .collect()
}

fn check(mut acting: Acting, progress: Progress) {
    if let Some((_, Action::TakeKnack(knack))) = acting.get() {
        acting.require(ensure(
            offer(&progress.facts()).contains(&knack),
            Refusal::NotOffered,
        ));
    }
}

fn take(mut acting: Acting, mut characters: Query<&mut Character>) {
    if let Some((actor, Action::TakeKnack(knack))) = acting.get()
        && let Ok(mut character) = characters.get_mut(actor)
    {
        character.knacks.push(knack);
        acting.report(EventKind::TookKnack(knack));
    }
}
