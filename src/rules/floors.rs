//! Stairs and falls: leaving one floor, and making or restoring the next.

use bevy::prelude::*;

use rand::seq::IndexedRandom;

use super::spawn_monster;
use crate::{
    content::{Content, Stairs},
    grid::Cell,
    model::*,
    worldgen,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (
            check.in_set(Step::Check),
            (take_stairs, drop_through).chain().in_set(Step::Travel),
        ),
    );
}

fn stairs_taken(action: Action) -> Option<Stairs> {
    match action {
        Action::Descend => Some(Stairs::Down),
        Action::Ascend => Some(Stairs::Up),
        _ => None,
    }
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    map: Res<Map>,
    run: Res<Run>,
    players: Query<&Position, With<Player>>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Some(wanted) = stairs_taken(action) else {
        return;
    };
    let underfoot = players
        .get(actor)
        .ok()
        .and_then(|at| map.terrain(at.0, &content)?.stairs);
    let leads_somewhere = wanted == Stairs::Down || run.floor.depth() > 1;
    acting.require(ensure(
        underfoot == Some(wanted) && leads_somewhere,
        Refusal::NoStairs,
    ));
}

fn take_stairs(
    mut commands: Commands,
    mut acting: Acting,
    content: Res<Content>,
    mut run: ResMut<Run>,
) {
    let Some((player, action)) = acting.get() else {
        return;
    };
    let Some(stairs) = stairs_taken(action) else {
        return;
    };
    let (depth, arrive_on) = match stairs {
        Stairs::Down => (run.floor.depth() + 1, Stairs::Up),
        Stairs::Up => (run.floor.depth() - 1, Stairs::Down),
    };
    if stairs == Stairs::Down && depth > content.last_depth() {
        run.outcome = Some(Outcome::Won);
        acting.report(EventKind::Won);
        return;
    }
    commands.queue(move |world: &mut World| {
        travel(
            world,
            player,
            FloorId::Dungeon(depth),
            Approach::Stairs(arrive_on),
        );
    });
}

fn drop_through(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    player: Single<Entity, (With<Player>, Without<Dead>)>,
) {
    let (player, below) = (*player, run.floor.depth() + 1);
    if events
        .read()
        .any(|event| *event == EventKind::Fell.of(player))
        && below <= content.last_depth()
    {
        commands.queue(move |world: &mut World| {
            travel(world, player, FloorId::Dungeon(below), Approach::Fall)
        });
    }
}

/// How the player comes to a floor.
#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    Start,
    /// Onto these stairs.
    Stairs(Stairs),
    /// Anywhere.
    Fall,
}

fn travel(world: &mut World, player: Entity, to: FloorId, by: Approach) {
    let left = (
        world.resource::<Run>().floor,
        StoredFloor::new(FloorSnapshot::capture(world)),
    );
    world.resource_mut::<StoredFloors>().0.extend([left]);
    enter(world, player, to, by);
}

/// Makes `floor` the live one and puts the player on it.
pub fn enter(world: &mut World, player: Entity, floor: FloorId, by: Approach) {
    let stored = world.resource_mut::<StoredFloors>().0.remove(&floor);
    let (arrival, entrance) = match stored {
        Some(stored) => {
            stored.floor.restore(world);
            (Arrival::Return, Cell::default())
        }
        None if by == Approach::Start => (Arrival::Start, build(world, floor)),
        None => (Arrival::Discovery, build(world, floor)),
    };
    let cell = landing(world, by, entrance);
    world.entity_mut(player).insert(Position(cell));
    world.resource_mut::<Occupancy>().0.set(cell, Some(player));
    let mut run = world.resource_mut::<Run>();
    run.floor = floor;
    run.deepest = run.deepest.max(floor.depth());
    world.write_message(EventKind::Arrived(arrival).of(player));
}

/// Generates and stocks a floor, and returns its entrance.
fn build(world: &mut World, floor: FloorId) -> Cell {
    let blueprint = worldgen::generate(world.resource(), world.resource::<Run>().seed, floor);
    FloorSnapshot::empty(blueprint.layout).restore(world);
    for placement in blueprint.monsters {
        let monster = spawn_monster(world, placement.kind, placement.cell);
        world
            .entity_mut(monster)
            .insert((placement.awareness, Energy(placement.energy)));
    }
    for (cell, item) in blueprint.items {
        let uid = world.resource_mut::<Uids>().fresh();
        world.spawn((uid, Position(cell), item));
    }
    blueprint.entrance
}

/// The stairs, or the nearest free cell if someone stands on them.
fn landing(world: &mut World, by: Approach, entrance: Cell) -> Cell {
    let (content, map) = (world.resource::<Content>(), world.resource::<Map>());
    let wanted = match by {
        Approach::Start => None,
        Approach::Stairs(stairs) => Some(stairs),
        Approach::Fall => Some(Stairs::Up),
    };
    let stairs = map
        .layout()
        .tiles
        .iter()
        .find(|&(_, tile)| wanted.is_some() && content[tile].stairs == wanted);
    let aim = stairs.map_or(entrance, |(cell, _)| cell);
    let steps = map.steps_from(aim);
    let occupancy = world.resource::<Occupancy>();
    let mut free: Vec<_> = map
        .area()
        .cells()
        .filter(|&cell| map.is_ground(cell) && occupancy.at(cell).is_none())
        .collect();
    let nearest = free
        .iter()
        .copied()
        .min_by_key(|&cell| steps.get(cell).unwrap_or(i32::MAX));
    free.retain(|&cell| by == Approach::Fall && steps.get(cell).is_some());
    let anywhere = free.choose(&mut world.resource_mut::<PlayRng>().0).copied();
    anywhere.or(nearest).unwrap_or(aim)
}
