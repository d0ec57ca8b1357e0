//! What each monster has lately done to the player's side, and taking that back.

use bevy::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Effect, Id, MOST_TURNS_UNDONE, MonsterDef},
    engine::{
        AddRule, Ally, Bond, Clock, Dead, Duty, Erased, EventKind, GameEvent, Health, Impact,
        Monster, Player, Position, SaveComponent, Spawned, Stage, Uid, on_effect, on_event, ranges,
    },
    features::spawning::{
        rules::{SUMMONS_REACH, spawn_near},
        servants::Departures,
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.save_checked_component::<RecentDeeds>("recent_deeds", |it| {
        ranges::within("health", ranges::AMOUNT, it.0.iter().map(|it| it.wound))
    })
    .add_rule(
        Stage::Effects,
        on_event!(EventKind::Hurt(_)),
        remember_deeds,
    )
    .add_rule(Stage::Effects, on_effect!(Effect::Undo { .. }), undo)
    .add_rule(Stage::Effects, on_effect!(Effect::WeakenSeal), weaken_seal);
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct RecentDeeds(Vec<Deed>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Deed {
    round: u64,
    victim: Uid,
    wound: i32,
    /// The companion that it killed, and where.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fallen: Option<(Id<MonsterDef>, Ally, Cell)>,
}

impl Deed {
    fn is_within(self, turns: i32, clock: &Clock) -> bool {
        clock.round.saturating_sub(self.round) <= turns as u64
    }
}

fn remember_deeds(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    clock: Res<Clock>,
    victims: Query<
        (
            &Uid,
            &Position,
            Option<(&Monster, &Ally)>,
            Has<Dead>,
            Has<Spawned>,
        ),
        Or<(With<Player>, With<Ally>)>,
    >,
    foes: Query<(), (With<Monster>, Without<Ally>)>,
) {
    for event in events.read() {
        if let EventKind::Hurt(wound) = event.kind
            && wound.amount > 0
            && let Some(foe) = wound.cause.creature().filter(|&it| foes.contains(it))
            && let Ok((&victim, at, companion, is_dead, is_spawned)) = victims.get(event.subject)
        {
            let fallen = companion
                .filter(|_| is_dead && !is_spawned)
                .map(|(kind, &ally)| (kind.0, ally, at.0));
            let (deed, clock) = (
                Deed {
                    round: clock.round,
                    victim,
                    wound: wound.amount,
                    fallen,
                },
                *clock,
            );
            commands
                .entity(foe)
                .entry::<RecentDeeds>()
                .or_default()
                .and_modify(move |mut deeds| {
                    deeds.0.retain(|it| it.is_within(MOST_TURNS_UNDONE, &clock));
                    deeds.0.push(deed);
                });
        }
    }
}

/// It works whether or not the victim lives.
fn undo(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut departures: Departures,
    clock: Res<Clock>,
    victims: Query<(&Uid, Option<&RecentDeeds>, Has<Dead>), With<Monster>>,
    summoned: Query<(Entity, &Uid, &Position, &Spawned), Without<Dead>>,
    mut wounded: Query<(Entity, &Uid, &mut Health), Without<Dead>>,
) {
    for impact in impacts.read() {
        let (Effect::Undo { turns }, Ok((&by, deeds, is_dead))) =
            (impact.effect, victims.get(impact.target))
        else {
            continue;
        };
        departures.report(EventKind::WasUndone.of(impact.target));
        commands
            .entity(impact.target)
            .remove::<RecentDeeds>()
            .insert_if(Erased, || is_dead);
        let deeds: Vec<_> = deeds
            .iter()
            .flat_map(|it| &it.0)
            .filter(|it| it.is_within(turns, &clock))
            .collect();
        for (creature, &uid, mut health) in wounded.iter_mut().sorted_by_key(|it| *it.1) {
            let wounds: i32 = deeds
                .iter()
                .filter(|it| it.victim == uid)
                .map(|it| it.wound)
                .sum();
            let closed = wounds.min(health.max - health.current);
            if closed > 0 {
                health.current += closed;
                departures.report(EventKind::Healed(closed).of(creature));
            }
        }
        for (kind, ally, cell) in deeds
            .iter()
            .unique_by(|it| (it.victim, it.fallen.is_some()))
            .filter_map(|it| it.fallen)
        {
            commands.queue(move |world: &mut World| stand_again(world, kind, ally, cell));
        }
        for (servant, _, at, _) in summoned
            .iter()
            .filter(|it| *it.3 == Spawned::Summoned { by })
            .sorted_by_key(|it| *it.1)
        {
            departures.vanish(servant, at);
        }
    }
}

fn stand_again(world: &mut World, kind: Id<MonsterDef>, ally: Ally, cell: Cell) {
    // Its collar came off as it fell, and still lies there.
    let bond = if ally.bound_by().is_some() {
        Bond::Freed
    } else {
        ally.bond
    };
    if let Some(companion) = spawn_near(world, kind, cell, SUMMONS_REACH) {
        world.entity_mut(companion).insert(Ally {
            bond,
            duty: Duty::Follow,
            ..ally
        });
        world.write_message(EventKind::StoodAgain.of(companion));
    }
}

fn weaken_seal(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut clock: ResMut<Clock>,
    player: Single<Entity, With<Player>>,
) {
    for _ in impacts.read().filter(|it| it.effect == Effect::WeakenSeal) {
        clock.harm_to_seal = clock.harm_to_seal.saturating_add(1);
        events.write(EventKind::FeltSealWeaken.of(*player));
    }
}
