//! Experience: what a kill is worth, and the levels that it brings.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Content, GrowthRules, MAX_LEVEL},
    model::*,
};

/// Experience is kept in thousandths of a point.
pub const POINT: i64 = 1_000;
const MAX_VALUE: i64 = 100;

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Aftermath, When::someone_is_dead(), give_experience);
}

/// The experience value, 1 to 100, by which every kill is divided.
pub fn value(rules: &GrowthRules, experience: Experience) -> i64 {
    let total = experience.total().max(0);
    (1 + (total / (POINT * i64::from(rules.experience_scale))).isqrt()).min(MAX_VALUE)
}

pub fn level(rules: &GrowthRules, experience: Experience) -> i32 {
    1 + (MAX_LEVEL - 1) * (value(rules, experience) - 1) as i32 / (MAX_VALUE - 1) as i32
}

/// The thousandths of experience at which `level` is reached.
pub fn needed_for(rules: &GrowthRules, level: i32) -> i64 {
    let steps = ((level - 1) as u64 * (MAX_VALUE - 1) as u64).div_ceil(MAX_LEVEL as u64 - 1) as i64;
    POINT * i64::from(rules.experience_scale) * steps * steps
}

pub fn give_experience(
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    player: Single<(Entity, &mut Character, &mut Experience, Has<Channeler>), Without<Dead>>,
    slain: Query<
        (&Uid, &Monster, Option<&Polymorphed>),
        (With<Dead>, Without<Spawned>, Without<Ally>),
    >,
) {
    let (player, mut character, mut experience, channels) = player.into_inner();
    let rules = &content.rules.growth;
    let mut report = |kind: EventKind| {
        events.write(kind.of(player));
    };
    for (_, monster, polymorphed) in slain.iter().sorted_by_key(|it| *it.0) {
        let before = level(rules, *experience);
        let worth = content[monster.0]
            .experience
            .min(content[monster.born_as(polymorphed)].experience);
        experience.pool += POINT * i64::from(worth) / value(rules, *experience);
        for reached in before + 1..=level(rules, *experience) {
            report(EventKind::ReachedLevel(reached));
            grow(&content, &mut character, reached, channels);
        }
    }
}

/// Every few levels bring a point of the attribute that matters more, and every other time one of
/// the other too.
fn grow(content: &Content, character: &mut Character, level: i32, channels: bool) {
    let (strength, intelligence) = (&mut character.strength, &mut character.intelligence);
    let (first, second) = match channels {
        true => (intelligence, strength),
        false => (strength, intelligence),
    };
    let every = content.rules.growth.levels_per_attribute;
    *first += i32::from(level % every == 0);
    *second += i32::from(level % (2 * every) == 0);
}
