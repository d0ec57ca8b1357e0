//! Adding up the damage that the player takes, by what dealt it, and that the player's foes take.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    engine::{
        AddRule, Ally, Cause, EventKind, GameEvent, Killer, Monster, Player, Stage, on_event,
    },
    features::ghosts::components::{Ghost, GhostsKiller},
};

#[derive(Resource, Default)]
pub struct DamageTally {
    /// By the ids that killers have.
    pub taken: BTreeMap<&'static str, u64>,
    pub dealt: u64,
}

pub fn damage_tally_plugin(app: &mut App) {
    app.init_resource::<DamageTally>().add_rule(
        Stage::Aftermath,
        on_event!(EventKind::Hurt(_)),
        add_up,
    );
}

fn add_up(
    mut events: MessageReader<GameEvent>,
    mut tally: ResMut<DamageTally>,
    player: Single<Entity, With<Player>>,
    monsters: Query<(&Monster, Has<Ally>, Has<Ghost>, Has<GhostsKiller>)>,
) {
    for event in events.read() {
        let EventKind::Hurt(wound) = event.kind else {
            continue;
        };
        let amount = wound.amount.max(0) as u64;
        if event.subject != *player {
            tally.dealt += amount * u64::from(monsters.get(event.subject).is_ok_and(|it| !it.1));
            continue;
        }
        let source = match (
            wound.cause,
            wound.cause.creature().and_then(|it| monsters.get(it).ok()),
        ) {
            (_, Some((_, _, true, _))) => Killer::Ghost(String::new()),
            (_, Some((&Monster(kind), _, _, true))) => Killer::Bane(kind),
            (Cause::Remains(kind), _) | (_, Some((&Monster(kind), ..))) => Killer::Monster(kind),
            (Cause::Status(status), _) => Killer::Status(status),
            (Cause::Cloud(cloud), _) => Killer::Cloud(cloud),
            (Cause::Terrain(terrain), _) => Killer::Terrain(terrain),
            _ => Killer::Own,
        };
        *tally.taken.entry(source.id()).or_default() += amount;
    }
}
