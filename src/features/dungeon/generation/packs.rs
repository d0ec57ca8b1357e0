//! Giving a band that has just been placed its elite and its route.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;

use super::placement::Placement;
use crate::{
    content::{Content, Trait},
    engine::{Chance, Elite, Generator, Route},
    features::awareness::components::Awareness,
    grid::Cell,
};

/// How far a patrol's two ends are apart.
const ROUTE_LENGTH: RangeInclusive<i32> = 7..=13;

/// The first of the `band` is its leader. A route ends on one of the `cells`.
pub fn organise(content: &Content, band: &mut [Placement], cells: &[Cell], rng: &mut Generator) {
    let (rules, is_a_pack) = (&content.rules.packs, band.len() > 1);
    let Some(first) = band.first_mut() else {
        return;
    };
    let (leader, start) = (&content[first.kind], first.cell);
    if is_a_pack && !leader.is(Trait::Unique) && Chance::of(1, rules.elite_one_in).roll(rng) {
        first.elite = rules.elites.choose(rng).copied().map(Elite);
    }
    if !leader.is(Trait::Patrols) {
        return;
    }
    let ends: Vec<_> = cells
        .iter()
        .copied()
        .filter(|it| ROUTE_LENGTH.contains(&it.steps_to(start)))
        .collect();
    if let Some(&end) = ends.choose(rng) {
        for member in band {
            (member.route, member.awareness) = (Some(Route(member.cell, end)), Awareness::Unaware);
        }
    }
}
