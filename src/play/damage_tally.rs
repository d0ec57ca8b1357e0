//! Adding up the damage that the player takes, by what dealt it, and that the player's foes take.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    engine::{AddRule, Ally, EventKind, GameEvent, Identity, Monster, Player, Stage, on_event},
    features::combat::wounds::killer,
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
    monsters: Query<(&Monster, Option<&Identity>)>,
    foes: Query<(), (With<Monster>, Without<Ally>)>,
) {
    for event in events.read() {
        let EventKind::Hurt(wound) = event.kind else {
            continue;
        };
        let amount = wound.amount.max(0) as u64;
        if event.subject != *player {
            tally.dealt += amount * u64::from(foes.contains(event.subject));
            continue;
        }
        let source = killer(wound.cause, &monsters);
        *tally.taken.entry(source.id()).or_default() += amount;
    }
}
