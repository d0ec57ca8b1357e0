//! Creatures that a weave calls, tames or sends away.

use bevy::prelude::*;

use super::{
    inflict_chance,
    spawning::{SUMMONS_REACH, room_to_summon, spawn_near},
};
use crate::{
    content::{Content, Effect, Trait},
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        ((call, tame).chain().in_set(Only::OnImpact), dismiss)
            .chain()
            .in_set(Step::Bind),
    );
}

/// What is called serves the player for a time. What breaks in hunts them.
fn call(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    content: Res<Content>,
    clock: Res<Clock>,
    mut rng: ResMut<PlayRng>,
    callers: Query<(&Uid, &Position), With<Player>>,
) {
    for impact in impacts.read() {
        let (kind, count, turns) = match impact.effect {
            Effect::Call { kind, count, turns } => (kind, count, Some(turns)),
            Effect::BreakIn { kind, count } => (kind, count, None),
            _ => continue,
        };
        let (caller, Ok((&by, &Position(near)))) = (impact.target, callers.get(impact.target))
        else {
            continue;
        };
        let (wanted, content) = (count.roll(&mut rng.0), content.clone());
        let until = turns.map(|turns| clock.round + turns.roll(&mut rng.0) as u64);
        commands.queue(move |world: &mut World| {
            let rules = &content.rules.monsters;
            let mut servants = world.query_filtered::<&Spawned, (With<Ally>, Without<Dead>)>();
            let room = until.map_or(rules.summons_each, |_| {
                room_to_summon(rules, by, false, servants.iter(world))
            });
            let mut has_come = false;
            for _ in 0..wanted.min(room) {
                let Some(servant) = spawn_near(world, kind, near, SUMMONS_REACH) else {
                    break;
                };
                let mut creature = world.entity_mut(servant);
                creature.insert(Spawned::Summoned { by });
                match until {
                    Some(until) => creature.insert(Ally::new(Bond::Bound { until })),
                    None => creature.remove::<Ally>().insert(Awareness::hunting(near)),
                };
                world.write_message(EventKind::WasSummoned.of(servant));
                has_come = true;
            }
            if !has_come {
                world.write_message(EventKind::NothingHappened.of(caller));
            }
        });
    }
}

fn tame(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    clock: Res<Clock>,
    mut rng: ResMut<PlayRng>,
    player: Single<Entity, With<Player>>,
    beasts: Query<
        &Stats,
        (
            With<Monster>,
            Without<Ally>,
            Without<Spawned>,
            Without<Ghost>,
            Without<Dead>,
        ),
    >,
) {
    for &Impact {
        target,
        effect,
        potency,
        cause,
    } in impacts.read()
    {
        if let Effect::Tame {
            only,
            chance,
            turns,
        } = effect
            && cause.creature() == Some(*player)
            && let Ok(stats) = beasts.get(target)
            && stats.has(only)
        {
            if !stats.has(Trait::Unique)
                && inflict_chance(&content.rules.casting, chance, potency, stats).roll(&mut rng.0)
            {
                let until = clock.round + turns.roll(&mut rng.0) as u64;
                commands
                    .entity(target)
                    .insert((Ally::new(Bond::Bound { until }), Awareness::Unaware));
                events.write(EventKind::WasTamed.of(target));
            } else {
                events.write(EventKind::Resisted.of(target));
            }
        }
    }
}

/// When its time is up, what was called vanishes and what was tamed goes wild.
fn dismiss(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    clock: Res<Clock>,
    mut occupancy: ResMut<Occupancy>,
    creatures: Query<
        (Entity, &Uid, &Position, Option<&Ally>, Option<&Spawned>),
        (Or<(With<Ally>, With<Spawned>)>, Without<Dead>),
    >,
) {
    let abjured: Vec<_> = impacts
        .read()
        .filter(|it| it.effect == Effect::Abjure)
        .map(|it| it.target)
        .collect();
    let is_due = |creature, ally: Option<&Ally>| match ally {
        Some(ally) => matches!(ally.bond, Bond::Bound { until } if clock.round >= until),
        None => abjured.contains(&creature),
    };
    let mut due: Vec<_> = creatures
        .iter()
        .filter(|&(creature, _, _, ally, _)| is_due(creature, ally))
        .collect();
    due.sort_by_key(|&(_, &uid, ..)| uid);
    for (creature, _, at, ally, spawned) in due {
        if matches!(spawned, Some(Spawned::Summoned { .. })) {
            commands.entity(creature).insert(Dead);
            occupancy.0.set(at.0, None);
            events.write(EventKind::Vanished.of(creature));
        } else if ally.is_some() {
            commands.entity(creature).remove::<Ally>();
            events.write(EventKind::WentWild.of(creature));
        }
    }
}
