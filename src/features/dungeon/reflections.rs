//! The figures in a trial, which are drawn from the player's own run.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::generation::stock::random_monster;
use crate::{
    content::{Content, Glyph, Trait},
    engine::{Journal, PlayRng, Run, Spawned},
    features::{ghosts::rules::spawn_double, spawning::rules::spawn_monster},
    grid::Cell,
};

/// Fills a trial with what the player has slain, what they are, and what they have yet to meet.
pub fn reflect(world: &mut World, player: Entity, depth: i32, figures: &[(Cell, Glyph)]) {
    if figures.is_empty() {
        return;
    }
    let content = world.resource::<Content>().clone();
    let mut slain: Vec<_> = world
        .get::<Journal>(player)
        .into_iter()
        .flat_map(|it| &it.slain)
        .copied()
        .collect();
    slain.retain(|&kind| {
        content[kind].weight_at(content[kind].found.from) > 0 && !content[kind].is(Trait::Breeds)
    });
    slain.sort_by_key(|&kind| Reverse(content[kind].level));
    let road = world.resource::<Run>().road.clone();
    let mut past = slain.into_iter();
    for (cell, glyph) in figures {
        let draw = |world: &mut World, depth: i32| {
            random_monster(
                &content,
                road.at(depth.clamp(1, content.last_depth())),
                &mut world.resource_mut::<PlayRng>().0,
            )
        };
        let figure = match glyph {
            Glyph::Present => spawn_double(world, player, *cell),
            Glyph::Past => past
                .next()
                .or_else(|| draw(world, depth / 2))
                .map(|kind| spawn_monster(world, kind, *cell)),
            _ => draw(world, depth + content.campaign.future_from)
                .map(|kind| spawn_monster(world, kind, *cell)),
        };
        if let Some(figure) = figure {
            world.entity_mut(figure).insert(Spawned::Dreamt);
        }
    }
}
