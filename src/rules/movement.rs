//! Steps, doors, and being moved by others.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use crate::{
    content::{Content, Effect, Hindrance},
    grid::{Cell, Direction, cells_in_view},
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (
            steer.in_set(Step::Steer),
            check.in_set(Step::Check),
            (step, work_door).in_set(Step::Perform),
            displace.in_set(Step::Displace),
        ),
    );
}

/// Sends the confused astray, and turns a step into a foe or a door into what it means.
fn steer(
    mut acting: Acting,
    content: Res<Content>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    mut rng: ResMut<PlayRng>,
    creatures: Query<(&Position, &Stats, Has<Player>)>,
) {
    let Some((actor, action @ (Action::Move(mut way) | Action::Attack(mut way)))) = acting.get()
    else {
        return;
    };
    let Ok((at, stats, is_player)) = creatures.get(actor) else {
        return;
    };
    let staggers = stats.is(Hindrance::Confused) && Chance::of(1, 2).roll(&mut rng.0);
    if staggers {
        way = Direction::ALL.choose(&mut rng.0).copied().unwrap_or(way);
    }
    let cell = at.0 + way;
    let occupant = occupancy
        .at(cell)
        .and_then(|occupant| creatures.get(occupant).ok());
    let is_door = map
        .terrain(cell, &content)
        .is_some_and(|terrain| terrain.opens_to.is_some());
    match occupant {
        _ if matches!(action, Action::Attack(_)) && !staggers => {}
        Some((.., other_is_player)) if other_is_player != is_player => {
            acting.replace(Action::Attack(way))
        }
        None if is_door && !staggers => acting.replace(Action::Open(way)),
        // Stumbling into a wall takes the turn, or trying again would be free.
        _ if staggers && (occupant.is_some() || map.is_solid(cell)) => acting.cut_short(),
        _ => acting.replace(Action::Move(way)),
    }
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    positions: Query<&Position>,
    items: Query<&Position, With<Item>>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok(&Position(at)) = positions.get(actor) else {
        return;
    };
    let terrain = |way| map.terrain(at + way, &content);
    let is_empty = |cell| occupancy.at(cell).is_none();
    acting.require(match action {
        Action::Move(way) => ensure(
            !map.is_solid(at + way) && is_empty(at + way),
            Refusal::Obstructed,
        ),
        Action::Open(way) => ensure(
            terrain(way).is_some_and(|door| door.opens_to.is_some()),
            Refusal::NoDoor,
        ),
        Action::Close(way) => {
            let is_clear = is_empty(at + way) && items.iter().all(|item| item.0 != at + way);
            ensure(
                terrain(way).is_some_and(|door| door.closes_to.is_some()),
                Refusal::NoDoor,
            )
            .and(ensure(is_clear, Refusal::DoorwayOccupied))
        }
        _ => Ok(()),
    });
}

fn step(mut acting: Acting, mut mover: Mover) {
    if let Some((actor, Action::Move(way))) = acting.get()
        && take_step(&mut mover, actor, way)
    {
        acting.report(EventKind::Stepped);
    }
}

/// Moves a creature one cell if that is free. Batched steps come through here too.
pub fn take_step(mover: &mut Mover, creature: Entity, way: Direction) -> bool {
    mover
        .cell_of(creature)
        .is_some_and(|from| mover.move_to(creature, from + way))
}

fn work_door(
    mut acting: Acting,
    content: Res<Content>,
    mut map: ResMut<Map>,
    positions: Query<&Position>,
) {
    let Some((actor, action @ (Action::Open(way) | Action::Close(way)))) = acting.get() else {
        return;
    };
    let Ok(cell) = positions.get(actor).map(|at| at.0 + way) else {
        return;
    };
    let Some(door) = map.terrain(cell, &content) else {
        return;
    };
    let (becomes, event) = match action {
        Action::Open(_) => (door.opens_to, EventKind::OpenedDoor),
        _ => (door.closes_to, EventKind::ClosedDoor),
    };
    if let Some(tile) = becomes {
        map.set_tile(cell, tile, &content);
        acting.report(event);
    }
}

fn displace(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut mover: Mover,
    mut rng: ResMut<PlayRng>,
    slain: Query<(), With<Dead>>,
) {
    for &Impact {
        target,
        effect,
        cause,
        ..
    } in impacts.read()
    {
        let Some(from) = mover.cell_of(target).filter(|_| !slain.contains(target)) else {
            continue;
        };
        match effect {
            Effect::Blink { range } => {
                if let Some(&cell) = blink_landings(&mover, from, range).choose(&mut rng.0) {
                    mover.move_to(target, cell);
                    events.write(EventKind::Blinked.of(target));
                }
            }
            Effect::Push { cells } => {
                let source = cause.creature().and_then(|source| mover.cell_of(source));
                let Some(way) = source.and_then(|source| source.direction_to(from)) else {
                    continue;
                };
                if (0..cells)
                    .take_while(|_| take_step(&mut mover, target, way))
                    .count()
                    > 0
                {
                    events.write(EventKind::WasPushed.of(target));
                }
            }
            _ => {}
        }
    }
}

/// Free cells in sight that can also be walked to, so that a blink never strands anyone.
fn blink_landings(mover: &Mover, from: Cell, range: i32) -> Vec<Cell> {
    let steps = mover.map.steps_from(from);
    let mut cells = cells_in_view(from, range, |cell| mover.map.is_opaque(cell));
    cells.retain(|&cell| mover.is_free(cell) && steps.get(cell).is_some());
    if cells.iter().any(|cell| cell.steps_to(from) > 1) {
        cells.retain(|cell| cell.steps_to(from) > 1);
    }
    cells
}
