//! Opens and closes each run of the turn schedule.

use bevy::prelude::*;

use crate::model::*;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (
            call_actor.in_set(Step::CallActor),
            spend_energy.in_set(Step::SpendEnergy),
            hand_over.in_set(Step::HandOver),
            (bury_the_slain, drain_queues).in_set(Step::Tidy),
        ),
    );
}

/// Unless a monster has already claimed this run, gives it to the player or to the round's upkeep.
fn call_actor(
    mut scheduler: Scheduler,
    mut moment: ResMut<Moment>,
    mut chosen: ResMut<PlayerAction>,
) {
    let mut lineup = Lineup::default();
    while *moment == Moment::Undecided {
        match scheduler.next(&mut lineup) {
            // Nothing chose an action for it, so it passes.
            Next::Monster(monster) => scheduler.spend(monster, TURN_ENERGY),
            Next::Player(player) => {
                let action = chosen.0.take();
                *moment =
                    action.map_or(Moment::AwaitingPlayer, |action| Moment::act(player, action));
            }
            Next::EndOfRound => {
                scheduler.clock.round += 1;
                *moment = Moment::RoundEnds;
            }
        }
    }
}

/// If the round's upkeep has changed nothing that could delay the player, this run is also the one
/// that waits for them.
fn hand_over(
    scheduler: Scheduler,
    mut moment: ResMut<Moment>,
    chosen: Res<PlayerAction>,
    events: Res<Messages<GameEvent>>,
    impacts: Res<Messages<Impact>>,
) {
    if events.is_empty() && impacts.is_empty() && chosen.0.is_none() && scheduler.is_players_turn()
    {
        *moment = Moment::RoundEndsAwaitingPlayer;
    }
}

fn spend_energy(
    moment: Res<Moment>,
    mut clock: ResMut<Clock>,
    mut actors: Query<(&mut Energy, Has<Player>)>,
) {
    let Moment::Act(act) = *moment else { return };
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
    mut chronicle: ResMut<Chronicle>,
    mut events: ResMut<Messages<GameEvent>>,
    mut unleashed: ResMut<Messages<Unleash>>,
    mut impacts: ResMut<Messages<Impact>>,
    mut splashes: ResMut<Messages<Splash>>,
    mut noises: ResMut<Messages<Noise>>,
) {
    chronicle.0.extend(events.drain());
    unleashed.clear();
    impacts.clear();
    splashes.clear();
    noises.clear();
}
