//! Steps, and what a step into something means.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use crate::{
    content::{Content, Hindrance},
    engine::*,
    grid::Direction,
};

/// How often the confused go a random way.
const STAGGERS_ONE_IN: i32 = 2;

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Restrict, When::any_action(), hold_the_paralysed)
        .add_rule(
            Stage::Restrict,
            on_action!(Action::Move(..) | Action::Attack(..)),
            steer,
        )
        .add_rule(Stage::Check, on_action!(Action::Move(..)), check)
        .add_rule(Stage::Perform, on_action!(Action::Move(..)), step);
}

/// Whatever they try loses the turn. The player is still asked, and so sees each turn go by.
pub fn hold_the_paralysed(mut acting: Acting, creatures: Query<&Stats>) {
    if let Some((actor, action)) = acting.get()
        && (!action.is_free() || matches!(action, Action::Loose(_)))
        && creatures
            .get(actor)
            .is_ok_and(|stats| stats.is(Hindrance::Paralysed))
    {
        acting.report(EventKind::CouldNotMove);
        acting.takes(TURN_ENERGY);
        acting.cut_short();
    }
}

/// The chance that a step or a blow goes the way that was meant, if only by luck.
pub fn chance_of_true_aim(stats: &Stats) -> Chance {
    let ways = Direction::ALL.len() as i32;
    let astray = Chance::of(1, STAGGERS_ONE_IN).and(Chance::of(ways - 1, ways));
    if stats.is(Hindrance::Confused) {
        astray.opposite()
    } else {
        Chance::CERTAIN
    }
}

/// Sends the confused astray, and turns a step into a foe or a door into what it means.
fn steer(
    mut acting: Acting,
    content: Res<Content>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    mut rng: ResMut<PlayRng>,
    creatures: Query<(&Position, &Stats, Has<Player>, Has<Ally>)>,
) {
    let Some((actor, action @ (Action::Move(mut way) | Action::Attack(mut way)))) = acting.get()
    else {
        return;
    };
    let Ok((at, stats, is_player, is_ally)) = creatures.get(actor) else {
        return;
    };
    let staggers = stats.is(Hindrance::Confused) && Chance::of(1, STAGGERS_ONE_IN).roll(&mut rng.0);
    if staggers {
        way = Direction::ALL.choose(&mut rng.0).copied().unwrap_or(way);
    }
    let cell = at.0 + way;
    let occupant = occupancy
        .at(cell)
        .and_then(|occupant| creatures.get(occupant).ok());
    let is_barrier = map.stops(cell, stats.gait());
    let is_door = map
        .terrain(cell, &content)
        .is_some_and(|terrain| terrain.opens_to.is_some());
    let uses = map
        .terrain(cell, &content)
        .map_or(0, |terrain| terrain.uses().count());
    // A monster can stagger over the edge, but the player only ever goes there by choice.
    let is_brink = is_player && map.hazard(cell).is_some();
    match occupant {
        _ if matches!(action, Action::Attack(_)) && !staggers => {}
        Some((.., player, ally)) if (player || ally) != (is_player || is_ally) => {
            acting.replace(Action::Attack(way))
        }
        // Even with a friend inside it, who passes through walls.
        _ if is_door && is_barrier && !staggers => acting.replace(Action::Open(way)),
        // With a choice of uses, the player must say which.
        _ if is_player && is_barrier && !staggers && uses == 1 => {
            acting.replace(Action::Operate(way, 0))
        }
        // Stumbling into a wall takes the turn, or trying again would be free.
        _ if staggers && (occupant.is_some() || is_barrier || is_brink) => acting.cut_short(),
        _ if !is_barrier && stats.is(Hindrance::Snared) => {
            acting.report(EventKind::CouldNotMove);
            acting.cut_short();
        }
        _ => acting.replace(Action::Move(way)),
    }
}

fn check(
    mut acting: Acting,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    creatures: Query<(&Position, &Stats, Has<Player>)>,
    allies: Query<(), With<Ally>>,
) {
    if let Some((actor, Action::Move(way))) = acting.get()
        && let Ok((&Position(at), stats, is_player)) = creatures.get(actor)
    {
        let is_clear = !map.stops(at + way, stats.gait())
            && occupancy
                .at(at + way)
                .is_none_or(|other| is_player && allies.contains(other));
        acting.require(ensure(is_clear, Refusal::Obstructed));
    }
}

/// The player changes places with any friend, in whatever state, so none can bar the way.
fn step(mut acting: Acting, mut mover: Mover, creatures: Query<&Stats>) {
    if let Some((actor, Action::Move(way))) = acting.get()
        && let (Ok(stats), Some(from)) = (creatures.get(actor), mover.cell_of(actor))
    {
        match mover.occupancy.at(from + way) {
            Some(friend) => mover.swap(actor, friend),
            None => _ = take_step(&mut mover, actor, way, stats.gait()),
        }
        acting.report(EventKind::Stepped);
    }
}

/// Moves a creature one cell if nothing stops it. Batched steps come through here too.
pub fn take_step(mover: &mut Mover, creature: Entity, way: Direction, gait: Gait) -> bool {
    mover.cell_of(creature).is_some_and(|from| {
        !mover.map.stops(from + way, gait) && mover.move_to(creature, from + way)
    })
}
