//! What challenges do to the player, and to each new floor.

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::components::Challenges;
use crate::{
    content::{Carrier, Content, Hardship, Trait},
    engine::{
        AddRule, AddStatModifier, Ally, Arrival, Chance, Elite, EventKind, Identity, Monster, Run,
        Stage, Stats, Stream, Uid, on_event,
    },
    features::awareness::components::{Awareness, Dormant},
};

pub fn plugin(app: &mut App) {
    app.add_stat_modifier(add_challenges).add_rule(
        Stage::Consequences,
        on_event!(EventKind::Arrived(Arrival::Discovery)),
        harden_floor,
    );
}

fn add_challenges(content: &Content, challenges: &Challenges, stats: &mut Stats) {
    for &challenge in &challenges.0 {
        stats.add(&content[challenge].modifiers);
        stats.carry(content, Carrier::Challenge(challenge));
    }
}

/// Its dice are its own, so a seed has the same floors with challenges as without.
fn harden_floor(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    challenges: Single<&Challenges>,
    mut monsters: Query<
        (Entity, &Uid, &Monster, &mut Awareness, Has<Elite>),
        (Without<Ally>, Without<Dormant>, Without<Identity>),
    >,
) {
    let mut rng = Stream::Challenges.generator(run.seed, &[run.floor.depth() as u64]);
    for (monster, _, &Monster(kind), mut awareness, is_elite) in
        monsters.iter_mut().sorted_by_key(|it| *it.1)
    {
        let is_ordinary = ![Trait::Unique, Trait::Inert, Trait::MimicsTerrain]
            .into_iter()
            .any(|it| content[kind].is(it));
        for hardship in challenges.hardships(&content) {
            match hardship {
                Hardship::NoSleepers if awareness.is_asleep() && !content.is_boss(kind) => {
                    *awareness = Awareness::Unaware
                }
                Hardship::Elites(percent) if is_ordinary && !is_elite => {
                    if Chance::percent(percent).roll(&mut rng)
                        && let Some(&property) = content.rules.packs.elites.choose(&mut rng)
                    {
                        commands.entity(monster).insert(Elite(property));
                    }
                }
                _ => {}
            }
        }
    }
}
