//! Opens and closes each pass through the rules.

use bevy::prelude::*;

use crate::engine::{
    AbilityUsed, AddRule, Clock, CurrentAction, Dead, EffectOnCell, Energy, EventKind, GameEvent,
    Impact, Lineup, Monster, Next, Noise, Player, PlayerAction, RecentEvents, Scheduler, Stage,
    TURN_ENERGY, When, on_event,
};

pub(super) fn plugin(app: &mut App) {
    app.add_rule(Stage::Choose, When::always(), call_actor)
        .add_rule(Stage::Travel, When::always(), spend_energy)
        .add_rule(
            Stage::Consequences,
            When::round_ends(),
            merge_with_players_pass,
        )
        .add_rule(
            Stage::Tidy,
            on_event!(EventKind::Refused(_)),
            hand_back_after_refusal,
        )
        .add_rule(
            Stage::Tidy,
            When::always().while_any::<Dead>(),
            bury_the_slain,
        )
        .add_rule(Stage::Tidy, When::always(), drain_queues);
}

/// Unless a monster has already claimed this pass, gives it to the player or to the round's upkeep.
pub fn call_actor(
    mut scheduler: Scheduler,
    mut current: ResMut<CurrentAction>,
    mut chosen: ResMut<PlayerAction>,
) {
    let mut lineup = Lineup::default();
    while *current == CurrentAction::Undecided {
        match scheduler.next(&mut lineup) {
            // Nothing chose an action for it, so it passes.
            Next::Monster(monster) => scheduler.spend(monster, TURN_ENERGY),
            Next::Player(player) => {
                let action = chosen.0.take();
                *current = action.map_or(CurrentAction::AwaitingPlayer, |action| {
                    CurrentAction::act(player, action)
                });
            }
            Next::EndOfRound => {
                scheduler.clock.round += 1;
                *current = CurrentAction::RoundEnds;
            }
        }
    }
}

/// If the round's upkeep has changed nothing that could delay the player, this pass is also the one
/// that waits for them.
fn merge_with_players_pass(
    scheduler: Scheduler,
    mut current: ResMut<CurrentAction>,
    chosen: Res<PlayerAction>,
    events: Res<Messages<GameEvent>>,
    impacts: Res<Messages<Impact>>,
) {
    if events.is_empty() && impacts.is_empty() && chosen.0.is_none() && scheduler.is_players_turn()
    {
        *current = CurrentAction::RoundEndsAwaitingPlayer;
    }
}

/// If nothing has happened but that the player was refused, a pass to come back to them would find nothing to do.
fn hand_back_after_refusal(
    mut current: ResMut<CurrentAction>,
    events: Res<Messages<GameEvent>>,
    recent: Res<RecentEvents>,
    player: Single<Entity, With<Player>>,
) {
    let is_refused = matches!(*current, CurrentAction::Act(act) if act.actor == *player && act.action.is_none() && act.energy == 0);
    if is_refused && events.len() == 1 && recent.0.is_empty() {
        *current = CurrentAction::AwaitingPlayer;
    }
}

fn spend_energy(
    current: Res<CurrentAction>,
    mut clock: ResMut<Clock>,
    mut actors: Query<(&mut Energy, Has<Player>)>,
) {
    let CurrentAction::Act(act) = *current else {
        return;
    };
    let Ok((mut energy, is_player)) = actors.get_mut(act.actor) else {
        return;
    };
    match (act.energy, is_player) {
        (0, true) => {}
        // A refused monster would only choose the same again.
        (0, false) => energy.0 -= TURN_ENERGY,
        (cost, _) => {
            energy.0 -= cost;
            if is_player {
                clock.turn += (cost / TURN_ENERGY).max(1) as u64;
            }
        }
    }
}

fn bury_the_slain(mut commands: Commands, slain: Query<Entity, (With<Dead>, With<Monster>)>) {
    for monster in &slain {
        commands.entity(monster).despawn();
    }
}

fn drain_queues(
    mut recent: ResMut<RecentEvents>,
    mut events: ResMut<Messages<GameEvent>>,
    mut abilities_used: ResMut<Messages<AbilityUsed>>,
    mut impacts: ResMut<Messages<Impact>>,
    mut cell_effects: ResMut<Messages<EffectOnCell>>,
    mut noises: ResMut<Messages<Noise>>,
) {
    recent.0.extend(events.drain());
    abilities_used.clear();
    impacts.clear();
    cell_effects.clear();
    noises.clear();
}
