//! Driving a run, one action of the player's at a time.

use bevy::prelude::*;

use crate::engine::{
    Action, CurrentAction, FloorRestored, GameEvent, Player, PlayerAction, Present, RecentEvents,
    Run, Snapshot, TurnRules, trigger_now,
};

/// Goes on with a saved run.
pub fn resume_run(world: &mut World, snapshot: &Snapshot) {
    snapshot.restore(world);
    trigger_now(world, FloorRestored);
    settle(world);
}

/// Works out everything that is derived, after the state has been set from outside.
pub fn settle(world: &mut World) {
    // Speeds are not known until this has run, so the scheduler must not call anyone.
    world.resource_scope(|world, mut rules: Mut<TurnRules>| {
        rules.pass(world, CurrentAction::AwaitingPlayer)
    });
    world.run_schedule(Present);
}

/// Has the player take an action, and plays on until it is their turn again or the run is over.
pub fn take_turn(world: &mut World, action: Action) -> Vec<GameEvent> {
    let is_live = |world: &World| {
        world
            .get_resource::<Run>()
            .is_some_and(|run| run.outcome.is_none())
    };
    if is_live(world) {
        world.resource_mut::<PlayerAction>().0 = Some(action);
        world.resource_scope(|world, mut rules: Mut<TurnRules>| {
            while !rules.pass(world, CurrentAction::Undecided).awaits_player() && is_live(world) {}
        });
        world.run_schedule(Present);
    }
    take_events(world)
}

/// The events not yet handed out.
pub fn take_events(world: &mut World) -> Vec<GameEvent> {
    std::mem::take(&mut world.resource_mut::<RecentEvents>().0)
}

pub fn find_player(world: &mut World) -> Option<Entity> {
    world
        .run_system_cached(|player: Single<Entity, With<Player>>| *player)
        .ok()
}
