//! Monsters that are roused, or put to sleep, by what is done to them or by another's call.

use bevy::prelude::*;
use itertools::Itertools;

use super::components::{Awareness, Dormant};
use crate::{
    content::{Content, Effect, MonsterDef, Trait},
    engine::*,
    features::statuses::rules::inflict_chance,
};

pub fn can_be_lulled(monster: &MonsterDef) -> bool {
    monster.senses.sleep > 0 && !monster.is(Trait::ResistsSleep)
}

/// Anything that strikes a monster tells it where the player is, unless it puts it to sleep,
/// only studies or robs it, or plainly has nothing to do with the player.
pub(super) fn rouse(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    player: Single<&Position, With<Player>>,
    mut monsters: Query<
        (&Monster, &Position, &Stats, &mut Awareness),
        (Without<Dead>, Without<Ally>),
    >,
    strangers: Query<&Monster, Without<Ally>>,
) {
    for &Impact {
        target,
        effect,
        potency,
        cause,
        ..
    } in impacts.read()
    {
        let Ok((&Monster(kind), at, stats, mut awareness)) = monsters.get_mut(target) else {
            continue;
        };
        let monster = &content[kind];
        if matches!(
            effect,
            Effect::Probe | Effect::Alarm { .. } | Effect::PickPocket
        ) {
            continue;
        }
        if let Effect::Lull { chance } = effect {
            let takes_hold = inflict_chance(&content.rules.casting, chance, potency, stats);
            if can_be_lulled(monster) && takes_hold.roll(&mut rng.0) {
                *awareness = Awareness::Asleep {
                    depth: content.rules.awareness.lulled_sleep,
                };
                events.write(EventKind::FellAsleep.of(target));
                continue;
            }
            events.write(EventKind::Resisted.of(target));
        }
        let is_news =
            cause.creature().is_some_and(|source| source != target) || awareness.is_asleep();
        let is_anothers_doing = match cause.creature() {
            Some(source) => strangers
                .get(source)
                .is_ok_and(|it| content.are_enemies(it.0, kind)),
            None => !at.0.is_within(content.rules.detection.sight, player.0),
        };
        // A wound needs no word of waking, and may have killed it.
        if awareness.is_asleep()
            && !matches!(effect, Effect::Damage { .. })
            && !monster.is(Trait::Inert)
        {
            events.write(EventKind::Woke.of(target));
        }
        if monster.is(Trait::Inert) || (is_anothers_doing && awareness.is_asleep()) {
            *awareness = Awareness::Unaware;
        } else if is_news && !is_anothers_doing && !matches!(*awareness, Awareness::Fleeing { .. })
        {
            *awareness = Awareness::hunting(player.0);
        }
    }
}

pub(super) fn raise_alarms(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    player: Single<&Position, With<Player>>,
    positions: Query<&Position>,
    mut monsters: Query<
        (Entity, &Uid, &Position, &Stats, &mut Awareness),
        (Without<Ally>, Without<Dormant>, Without<Dead>),
    >,
) {
    for impact in impacts.read() {
        if let Effect::Alarm { radius } = impact.effect
            && let Ok(&Position(source)) = positions.get(impact.target)
        {
            let within = monsters.iter_mut().filter(|(_, _, at, stats, _)| {
                at.0.distance_to(source) <= radius && !stats.has(Trait::Inert)
            });
            let hearers = within.map(|(monster, &uid, .., awareness)| (uid, monster, awareness));
            events.write_batch(set_hunting(hearers, Awareness::hunting(player.0)));
        }
    }
}

/// One of a pack that takes up the hunt brings in the rest of its kind nearby, sleepers too.
pub(super) fn call_packs(
    mut events: ResMut<Messages<GameEvent>>,
    content: Res<Content>,
    mut monsters: Query<
        (Entity, &Uid, &Monster, &Position, &mut Awareness),
        (Without<Ally>, Without<Dormant>, Without<Dead>),
    >,
) {
    let hunts = events
        .iter_current_update_messages()
        .filter(|event| event.kind == EventKind::BeganHunting);
    for hunter in hunts.map(|event| event.subject).collect_vec() {
        if let Ok((_, _, &Monster(kind), &Position(caller), &hunt)) = monsters.get(hunter)
            && content[kind].is(Trait::Pack)
        {
            let within = monsters.iter_mut().filter(|(_, _, other, at, _)| {
                other.0 == kind && at.0.is_within(content.rules.monsters.pack_call, caller)
            });
            let fellows = within.map(|(fellow, &uid, .., awareness)| (uid, fellow, awareness));
            events.write_batch(set_hunting(fellows, hunt));
        }
    }
}

/// Gives the hunt to those that were not yet roused, and returns the news of the sleepers among them.
fn set_hunting<'a>(
    monsters: impl Iterator<Item = (Uid, Entity, Mut<'a, Awareness>)>,
    hunt: Awareness,
) -> Vec<GameEvent> {
    let unroused = monsters.filter(|it| it.2.is_unroused());
    let mut news = Vec::new();
    for (_, monster, mut awareness) in unroused.sorted_by_key(|it| it.0) {
        news.extend(awareness.is_asleep().then(|| EventKind::Woke.of(monster)));
        *awareness = hunt;
    }
    news
}
