//! Stairs and falls: leaving one floor, and making or restoring the next.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{generation, reflections, time};
use crate::{
    content::{Content, Hindrance, Portal, Stairs, TerrainDef, Trait},
    engine::*,
    features::{
        awareness::components::Awareness,
        companions::rules::comes_along,
        ghosts::components::{Ghost, GhostsKiller},
        spawning::rules::spawn_monster,
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Check,
        on_action!(Action::Descend | Action::DescendInto(_) | Action::Ascend),
        check,
    )
    .add_rule(
        Stage::Travel,
        on_action!(Action::Descend | Action::DescendInto(_) | Action::Ascend),
        take_stairs,
    )
    .add_rule(
        Stage::Travel,
        When::news().only_if(not(awaits_player)),
        drop_through,
    );
}

fn stairs_taken(action: Action) -> Option<Stairs> {
    match action {
        Action::Descend | Action::DescendInto(_) => Some(Stairs::Down),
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
    if let Action::DescendInto(region) = action {
        acting.require(ensure(
            run.fork(&content).contains(&region),
            Refusal::NoSuchPlace,
        ));
    }
}

fn take_stairs(
    mut commands: Commands,
    acting: Acting,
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
    if let Action::DescendInto(region) = action {
        run.road.0.push(region);
    }
    // Below the last floor there is only the seal.
    if stairs == Stairs::Down && depth > content.last_depth() {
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
    Waystone,
    At(Cell),
    Waking(Cell),
}

/// Puts the live floor away as it stands, unless it is one that nobody returns to.
pub fn store_floor(world: &mut World) {
    let floor = world.resource::<Run>().floor;
    if floor.is_lasting() {
        let left = StoredFloor::new(
            FloorSnapshot::capture(world),
            world.resource::<Clock>().round,
        );
        world.resource_mut::<StoredFloors>().0.insert(floor, left);
    }
}

/// The companions who can follow, and the hunters who are at the player's heels on the stairs.
/// Nobody goes with the player into another world, and no hunter into the town.
fn followers(world: &mut World, here: Cell, to: FloorId, by: Approach) -> Vec<Entity> {
    type Follower<'a> = (
        &'a Uid,
        Entity,
        &'a Position,
        &'a Stats,
        &'a Awareness,
        Option<&'a Ally>,
        &'a Monster,
        Has<Ghost>,
        Has<GhostsKiller>,
    );
    let mut monsters = world.query_filtered::<Follower, Without<Dead>>();
    let (rules, sight) = (
        &world.resource::<Content>().rules.companions,
        world.resource::<Sight>(),
    );
    let can_be_chased = matches!(by, Approach::Stairs(_)) && to != FloorId::Town;
    let mut party = Vec::new();
    for (&uid, entity, at, stats, awareness, ally, kind, is_ghost, is_killer) in
        monsters.iter(world).filter(|_| to.is_lasting())
    {
        // A ghost can be avenged only while it and its killer share a floor.
        let stays = is_ghost
            || is_killer
            || stats.has(Trait::Rooted)
            || world.resource::<Content>().is_boss(kind.0)
            || [Hindrance::Paralysed, Hindrance::Snared, Hindrance::Confused]
                .into_iter()
                .any(|it| stats.is(it));
        let gives_chase = can_be_chased
            && !stays
            && at.0.steps_to(here) == 1
            && matches!(awareness, Awareness::Hunting { .. });
        if ally.map_or(gives_chase, |&ally| {
            comes_along(rules, ally, at.0, here, sight)
        }) {
            party.push((uid, entity));
        }
    }
    party.sort_by_key(|&(uid, _)| uid);
    party.into_iter().map(|(_, entity)| entity).collect()
}

/// Takes the player to another floor, with whoever follows. Returns where they land.
pub fn travel(world: &mut World, player: Entity, to: FloorId, by: Approach) -> Cell {
    let here = world
        .get::<Position>(player)
        .map(|at| at.0)
        .unwrap_or_default();
    let party = followers(world, here, to, by);
    for &follower in &party {
        world.entity_mut(follower).insert(InTow);
    }
    store_floor(world);
    let cell = enter(world, player, to, by);
    for follower in party {
        let beside = landing(world, Approach::At(cell), cell);
        // Only a scenario's floor can be too small for two.
        if world.resource::<Occupancy>().at(beside).is_some() {
            world.despawn(follower);
            continue;
        }
        world
            .entity_mut(follower)
            .remove::<(InTow, Route)>()
            .insert(Position(beside));
        world
            .resource_mut::<Occupancy>()
            .0
            .set(beside, Some(follower));
        if world.get::<Ally>(follower).is_none() {
            world.entity_mut(follower).insert(Awareness::hunting(cell));
            world.write_message(EventKind::Followed.of(follower));
        }
    }
    cell
}

/// Makes `floor` the live one, puts the player on it, and returns where.
pub fn enter(world: &mut World, player: Entity, floor: FloorId, by: Approach) -> Cell {
    let stored = world.resource_mut::<StoredFloors>().0.remove(&floor);
    let arrival = match (floor, by) {
        (_, Approach::Waking(_)) => Arrival::Waking,
        (FloorId::World(..), _) => Arrival::Abroad,
        (_, Approach::Start) => Arrival::Start,
        _ if stored.is_some() || floor == FloorId::Town => Arrival::Return,
        _ => Arrival::Discovery,
    };
    world.write_message(EventKind::Arrived(arrival).of(player));
    let entrance = match stored {
        Some(stored) => {
            stored.floor.restore(world);
            trigger_now(world, FloorRestored);
            // The waking floor stands still during a dream.
            if arrival != Arrival::Waking {
                time::catch_up(
                    world,
                    world
                        .resource::<Clock>()
                        .round
                        .saturating_sub(stored.left_on),
                );
            }
            Cell::default()
        }
        None => build(world, player, floor),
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
    cell
}

/// Generates and stocks a floor, and returns its entrance.
fn build(world: &mut World, player: Entity, floor: FloorId) -> Cell {
    let run = world.resource::<Run>();
    let blueprint = generation::generate(world.resource(), run.seed, &run.road, floor);
    FloorSnapshot::empty(blueprint.layout).restore(world);
    for placement in blueprint.monsters {
        let monster = spawn_monster(world, placement.kind, placement.cell);
        let mut monster = world.entity_mut(monster);
        monster.insert((placement.awareness, Energy(placement.energy)));
        if let Some(route) = placement.route {
            monster.insert(route);
        }
        if let Some(elite) = placement.elite {
            monster.insert(elite);
        }
    }
    for (cell, item) in blueprint.items {
        let uid = world.resource_mut::<Uids>().fresh();
        world.spawn((uid, Position(cell), item));
    }
    if !blueprint.no_magic.is_empty() {
        let uid = world.resource_mut::<Uids>().fresh();
        world.spawn((uid, NoMagicArea::from(blueprint.no_magic)));
    }
    for area in blueprint.vault_sites {
        let uid = world.resource_mut::<Uids>().fresh();
        world.spawn((uid, VaultSite::new(area)));
    }
    reflections::reflect(world, player, floor.depth(), &blueprint.reflections);
    world.write_message_batch(
        blueprint
            .vaults
            .into_iter()
            .map(|vault| EventKind::FeltOmen(vault).of(player)),
    );
    blueprint.entrance
}

/// The stairs, or the nearest free cell if someone stands on them.
fn landing(world: &mut World, by: Approach, entrance: Cell) -> Cell {
    let (content, map) = (world.resource::<Content>(), world.resource::<Map>());
    let tiles = &map.layout().tiles;
    let first =
        |is_wanted: &dyn Fn(&TerrainDef) -> bool| tiles.find(|tile| is_wanted(&content[tile]));
    let find = |way| first(&|terrain| terrain.stairs == Some(way));
    let aim = match by {
        Approach::Start => None,
        Approach::Waystone => {
            first(&|terrain| terrain.portal == Some(Portal::Waystone)).or_else(|| find(Stairs::Up))
        }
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
        .filter(|&cell| occupancy.is_free(map, cell))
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
