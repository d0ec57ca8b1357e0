//! Stairs and falls: leaving one floor, and making or restoring the next.

use bevy::prelude::*;

use rand::seq::IndexedRandom;

use super::{companions::comes_along, spawn_monster};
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
    let leads_somewhere = wanted == Stairs::Down || run.floor != FloorId::Town;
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
            FloorId::at_depth(depth),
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
    let player = *player;
    if events
        .read()
        .filter(|event| **event == EventKind::Fell.of(player))
        .count()
        > 0
        && let Some(below) = run.floor.below(&content)
    {
        commands.queue(move |world: &mut World| _ = travel(world, player, below, Approach::Fall));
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
    /// Beside the way in.
    Gateway,
    At(Cell),
    Waking(Cell),
}

/// Puts the live floor away as it stands.
pub fn store(world: &mut World) {
    let left = (
        world.resource::<Run>().floor,
        StoredFloor::new(FloorSnapshot::capture(world)),
    );
    world.resource_mut::<StoredFloors>().0.extend([left]);
}

/// Takes the player to another floor, with the companions who can follow. Returns where they land.
pub fn travel(world: &mut World, player: Entity, to: FloorId, by: Approach) -> Cell {
    let here = world
        .get::<Position>(player)
        .map(|at| at.0)
        .unwrap_or_default();
    let mut allies = world.query_filtered::<(&Uid, Entity, &Ally, &Position), Without<Dead>>();
    let (rules, sight) = (
        &world.resource::<Content>().rules.companions,
        world.resource::<Sight>(),
    );
    let follows =
        |(.., ally, at): &(_, _, &Ally, &Position)| comes_along(rules, **ally, at.0, here, sight);
    let mut party: Vec<_> = allies
        .iter(world)
        .filter(follows)
        .map(|(&uid, entity, ..)| (uid, entity))
        .collect();
    party.sort_by_key(|&(uid, _)| uid);
    for &(_, companion) in &party {
        world.entity_mut(companion).insert(InTow);
    }
    store(world);
    let cell = enter(world, player, to, by);
    for (_, companion) in party {
        let beside = landing(world, Approach::At(cell), cell);
        // Only a scenario's floor can be too small for two.
        if world.resource::<Occupancy>().at(beside).is_some() {
            world.despawn(companion);
            continue;
        }
        world
            .entity_mut(companion)
            .remove::<InTow>()
            .insert(Position(beside));
        world
            .resource_mut::<Occupancy>()
            .0
            .set(beside, Some(companion));
    }
    cell
}

/// Makes `floor` the live one, puts the player on it, and returns where.
pub fn enter(world: &mut World, player: Entity, floor: FloorId, by: Approach) -> Cell {
    let stored = world.resource_mut::<StoredFloors>().0.remove(&floor);
    let (arrival, entrance) = match stored {
        Some(stored) => {
            stored.floor.restore(world);
            (
                if matches!(by, Approach::Waking(_)) {
                    Arrival::Waking
                } else {
                    Arrival::Return
                },
                Cell::default(),
            )
        }
        None if by == Approach::Start => (Arrival::Start, build(world, floor)),
        None if floor == FloorId::Town => (Arrival::Return, build(world, floor)),
        None => (Arrival::Discovery, build(world, floor)),
    };
    if floor == FloorId::Town && arrival != Arrival::Waking {
        let layout = world.resource::<Map>().layout().tiles.clone();
        let mut known = world.resource_mut::<KnownMap>();
        layout
            .iter()
            .for_each(|(cell, tile)| known.remember(cell, Some(tile)));
    }
    let cell = landing(world, by, entrance);
    world.entity_mut(player).insert(Position(cell));
    world.resource_mut::<Occupancy>().0.set(cell, Some(player));
    let mut run = world.resource_mut::<Run>();
    run.floor = floor;
    run.deepest = run.deepest.max(floor.depth());
    world.write_message(EventKind::Arrived(arrival).of(player));
    cell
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
    if !blueprint.no_magic.is_empty() {
        let uid = world.resource_mut::<Uids>().fresh();
        world.spawn((uid, NoMagicArea::from(blueprint.no_magic)));
    }
    blueprint.entrance
}

/// The stairs, or the nearest free cell if someone stands on them.
fn landing(world: &mut World, by: Approach, entrance: Cell) -> Cell {
    let (content, map) = (world.resource::<Content>(), world.resource::<Map>());
    let tiles = &map.layout().tiles;
    let find = |way| {
        tiles
            .iter()
            .find(|&(_, tile)| content[tile].stairs == Some(way))
            .map(|(cell, _)| cell)
    };
    let aim = match by {
        Approach::Start => None,
        Approach::Stairs(way) => find(way),
        Approach::Fall | Approach::Gateway => find(Stairs::Up).or_else(|| find(Stairs::Down)),
        Approach::At(cell) | Approach::Waking(cell) => Some(cell),
    };
    let aim = aim.unwrap_or(entrance);
    let (steps, occupancy) = (map.steps_from_shore(aim), world.resource::<Occupancy>());
    if matches!(by, Approach::Waking(_)) && occupancy.at(aim).is_none() {
        return aim;
    }
    let mut free: Vec<_> = map
        .area()
        .cells()
        .filter(|&cell| map.is_ground(cell) && occupancy.at(cell).is_none())
        .collect();
    free.retain(|&cell| by != Approach::Gateway || cell != aim);
    let nearest = free
        .iter()
        .copied()
        .min_by_key(|&cell| (steps.get(cell).unwrap_or(i32::MAX), aim.steps_to(cell)));
    free.retain(|&cell| by == Approach::Fall && steps.get(cell).is_some());
    let anywhere = free.choose(&mut world.resource_mut::<PlayRng>().0).copied();
    anywhere.or(nearest).unwrap_or(aim)
}
