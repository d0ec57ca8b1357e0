//! What a kill is worth, and what each level brings.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{content::Content, engine::*};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Aftermath, When::someone_is_dead(), give_experience);
}

fn give_experience(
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
        let before = experience::level(rules, *experience);
        let worth = content[monster.0]
            .experience
            .min(content[monster.born_as(polymorphed)].experience);
        experience.pool +=
            experience::POINT * i64::from(worth) / experience::value(rules, *experience);
        for reached in before + 1..=experience::level(rules, *experience) {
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
