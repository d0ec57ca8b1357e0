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
            for (monster, _, at, stats, mut awareness) in
                monsters.iter_mut().sorted_by_key(|it| *it.1)
            {
                if at.0.distance_to(source) <= radius
                    && !stats.has(Trait::Inert)
                    && awareness.is_unroused()
                {
                    events.write_batch(awareness.is_asleep().then(|| EventKind::Woke.of(monster)));
                    *awareness = Awareness::hunting(player.0);
                }
            }
        }
    }
}

/// One of a pack that takes up the hunt brings in the rest of its kind nearby, sleepers too.
pub(super) fn call_packs(
    mut events: ResMut<Messages<GameEvent>>,
    content: Res<Content>,
    mut monsters: Query<
        (Entity, &Uid, &Monster, &Position, &mut Awareness),
        (Without<Ally>, Without<Dead>),
    >,
) {
    let hunts = events
        .iter_current_update_messages()
        .filter(|event| event.kind == EventKind::BeganHunting);
    for hunter in hunts.map(|event| event.subject).collect_vec() {
        if let Ok((_, _, &Monster(kind), &Position(caller), &hunt)) = monsters.get(hunter)
            && content[kind].is(Trait::Pack)
        {
            for (fellow, _, other, at, mut awareness) in
                monsters.iter_mut().sorted_by_key(|it| *it.1)
            {
                if other.0 == kind
                    && at.0.is_within(content.rules.monsters.pack_call, caller)
                    && awareness.is_unroused()
                {
                    events.write_batch(awareness.is_asleep().then(|| EventKind::Woke.of(fellow)));
                    *awareness = hunt;
                }
            }
        }
    }
}
