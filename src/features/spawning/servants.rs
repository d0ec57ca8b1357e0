//! Creatures that a weave calls, tames or sends away.

use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;

use super::rules::{SUMMONS_REACH, room_to_summon, spawn_near};
use crate::{
    content::{Content, Effect, Trait},
    engine::*,
    features::{awareness::components::Awareness, statuses::rules::inflict_chance},
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Effects,
        on_effect!(Effect::Call { .. } | Effect::BreakIn { .. }),
        call_servants,
    )
    .add_rule(Stage::Effects, on_effect!(Effect::Tame { .. }), tame)
    .add_rule(Stage::Effects, on_effect!(Effect::Abjure), abjure)
    .add_rule(
        Stage::Effects,
        When::always().while_any::<Ally>(),
        dismiss_servants,
    );
}

/// What is called serves the player for a time. What breaks in hunts them.
fn call_servants(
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
            Without<Identity>,
            Without<Dead>,
        ),
    >,
) {
    for &Impact {
        target,
        effect,
        potency,
        cause,
        ..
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

fn abjure(
    mut impacts: MessageReader<Impact>,
    mut departures: Departures,
    foes: Query<(Entity, &Uid, &Position, &Spawned), (Without<Ally>, Without<Dead>)>,
) {
    let abjured = impacts
        .read()
        .filter(|it| it.effect == Effect::Abjure)
        .map(|it| it.target)
        .unique();
    for (foe, _, at, spawned) in foes.iter_many(abjured).sorted_by_key(|it| *it.1) {
        if matches!(spawned, Spawned::Summoned { .. }) {
            departures.vanish(foe, at);
        }
    }
}

/// When their turns are up, the summoned vanish and the tamed go wild.
fn dismiss_servants(
    mut departures: Departures,
    clock: Res<Clock>,
    allies: Query<(Entity, &Uid, &Position, &Ally, Option<&Spawned>), Without<Dead>>,
) {
    let due = allies
        .iter()
        .filter(|it| matches!(it.3.bond, Bond::Bound { until } if clock.round >= until));
    for (servant, _, at, _, spawned) in due.sorted_by_key(|it| *it.1) {
        match spawned {
            Some(Spawned::Summoned { .. }) => departures.vanish(servant, at),
            _ => departures.go_wild(servant),
        }
    }
}

#[derive(SystemParam)]
pub struct Departures<'w, 's> {
    commands: Commands<'w, 's>,
    events: MessageWriter<'w, GameEvent>,
    occupancy: ResMut<'w, Occupancy>,
}

impl Departures<'_, '_> {
    pub fn report(&mut self, event: GameEvent) {
        self.events.write(event);
    }

    pub fn vanish(&mut self, creature: Entity, at: &Position) {
        self.commands.entity(creature).insert(Dead);
        self.occupancy.0.set(at.0, None);
        self.events.write(EventKind::Vanished.of(creature));
    }

    fn go_wild(&mut self, creature: Entity) {
        self.commands.entity(creature).remove::<Ally>();
        self.events.write(EventKind::WentWild.of(creature));
    }
}
