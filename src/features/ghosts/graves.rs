//! Who haunts a new floor, and the grave that they keep to until they are disturbed.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::{
    components::{Ghost, GhostsCompanion, GhostsKiller, Grave, Rising},
    form,
    rules::{Roll, dice, embody},
};
use crate::{
    content::{Content, Id, Life, MonsterDef, Odds, TerrainDef, Trait},
    engine::{
        Acting, Action, AddRule, Ally, Arrival, Bones, BonesPool, Chance, Dead, EventKind,
        GameEvent, Generator, Item, Map, Monster, Occupancy, Player, Position, Route, Run, Spawned,
        Stage, Uid, Uids, VaultSite, When, find_player, on_event,
    },
    features::{
        awareness::components::{Awareness, Dormant},
        spawning::rules::spawn_monster,
    },
    grid::Cell,
};

/// A ghost rises at least this many steps from the player, where the floor allows.
const RISES_BEYOND: i32 = 15;
/// How many steps from the grave its killer stands.
const KILLER_AWAY: RangeInclusive<i32> = 7..=12;
/// A killer is raised no more floors than these above and below those where its kind is found. One from
/// far deeper would kill again, rise again from those bones, and so bar its floor to every later run.
const KILLER_ABOVE_ITS_DEPTH: i32 = 1;
const KILLER_BELOW_ITS_DEPTH: i32 = 3;

pub(super) fn add_rules(app: &mut App) {
    app.add_rule(
        Stage::Consequences,
        on_event!(EventKind::Arrived(Arrival::Discovery)),
        choose_haunting,
    )
    .add_rule(Stage::Consequences, When::anything_changes(), raise)
    .add_rule(
        Stage::Consequences,
        on_event!(EventKind::Operated(..)),
        open_grave,
    )
    .add_rule(
        Stage::Consequences,
        When::any_effect().while_any::<Dormant>(),
        wake_together,
    )
    .add_rule(Stage::Notice, on_event!(EventKind::WasSighted), greet);
}

/// The player's newest dead come first, then their other dead, and the Heroes seldom.
fn choose_bones<'a>(
    content: &Content,
    pool: &'a BonesPool,
    depth: i32,
    rng: &mut Generator,
) -> Option<&'a Bones> {
    let lore = &content.ghosts;
    let is_near = |it: &Bones| (it.depth(content) - depth).abs() <= lore.roams;
    let tiers: [(Odds, &dyn Fn(&Bones) -> bool); 3] = [
        (lore.fresh_rises, &|it| {
            it.is_fresh && it.depth(content) == depth
        }),
        (lore.rises, &|it| {
            is_near(it) && !it.is_fresh && !it.is_untouched_hero(content)
        }),
        (lore.hero_rises, &|it| {
            is_near(it) && it.is_untouched_hero(content)
        }),
    ];
    tiers.into_iter().find_map(|(odds, belongs)| {
        Chance::from(odds).roll(rng).then_some(())?;
        pool.0
            .iter()
            .filter(|it| belongs(it))
            .collect_vec()
            .choose(rng)
            .copied()
    })
}

fn choose_haunting(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    mut pool: ResMut<BonesPool>,
    player: Single<&Position, With<Player>>,
    items: Query<&Position, With<Item>>,
    vaults: Query<&VaultSite>,
) {
    let depth = run.floor.depth();
    let mut rng = dice(&run, Roll::Rising, depth as u64);
    let Some(bones) = choose_bones(&content, &pool, depth, &mut rng)
        .filter(|_| depth >= content.ghosts.first_depth)
        .cloned()
    else {
        return;
    };
    let steps = map.steps_from(player.0);
    let mut cells = occupancy.far_cells(&map, &steps, RISES_BEYOND / 2);
    // A grave would spoil the plan of a vault.
    cells.retain(|&cell| vaults.iter().all(|it| !it.area().contains(cell)));
    cells.retain(|&cell| {
        grave_sites(&content, &map, &occupancy, cell)
            .any(|site| items.iter().all(|it| it.0 != site))
    });
    let is_far = |cell: &Cell| steps.get(*cell) >= Some(RISES_BEYOND);
    // On a cramped floor, a nearer grave is better than none.
    if cells.iter().any(is_far) {
        cells.retain(is_far);
    }
    if let Some(&cell) = cells.choose(&mut rng) {
        pool.0.retain(|other| other.key != bones.key);
        commands.spawn((
            Position(cell),
            Rising {
                bones,
                is_a_haunting: true,
            },
        ));
    }
}

/// A grave is solid, so it lies only on plain ground with a way all round it.
fn grave_sites(
    content: &Content,
    map: &Map,
    occupancy: &Occupancy,
    ghost: Cell,
) -> impl Iterator<Item = Cell> {
    let is_open = move |cell| {
        map.is_ground(cell) && map.tile(cell).is_some_and(|it| content.is_lasting_way(it))
    };
    let is_plain = |it: &TerrainDef| {
        !it.stands && it.stairs.is_none() && it.portal.is_none() && it.triggers.is_empty()
    };
    ghost.neighbours().filter(move |&cell| {
        occupancy.is_free(map, cell)
            && map.terrain(cell, content).is_some_and(is_plain)
            && cell.neighbours().all(is_open)
    })
}

fn raise(mut commands: Commands, run: Res<Run>, requests: Query<(Entity, &Position, &Rising)>) {
    for (request, &Position(cell), rising) in requests.iter().sorted_by_key(|(_, at, _)| at.0) {
        let (bones, is_a_haunting, depth) = (
            rising.bones.clone(),
            rising.is_a_haunting,
            run.floor.depth(),
        );
        commands.entity(request).despawn();
        commands.queue(move |world: &mut World| {
            let risen = embody(world, bones, cell, depth);
            world.write_message(EventKind::RoseAsGhost.of(risen));
            if is_a_haunting {
                haunt(world, risen, cell);
            }
        });
    }
}

fn haunt(world: &mut World, risen: Entity, cell: Cell) -> Option<()> {
    let (content, player) = (world.resource::<Content>().clone(), find_player(world)?);
    let (ghost, uid) = (
        world.get::<Ghost>(risen)?.clone(),
        *world.get::<Uid>(risen)?,
    );
    let littered = world
        .query_filtered::<&Position, With<Item>>()
        .iter(world)
        .map(|it| it.0)
        .collect_vec();
    let site = grave_sites(&content, world.resource(), world.resource(), cell)
        .find(|it| !littered.contains(it))?;
    let (
        Item {
            kind: possession,
            make,
            ..
        },
        grave,
    ) = (
        form::treasure(&content, &ghost),
        world.resource_mut::<Uids>().fresh(),
    );
    world
        .resource_mut::<Map>()
        .set_tile(site, content.ghosts.grave, &content);

    world.spawn((grave, Position(site), Grave { possession, make }));
    world.write_message(EventKind::FeltGrave(Box::new(ghost.bones.clone()), possession).of(player));
    for sleeper in [
        Some(risen),
        raise_companion(world, &content, &ghost, uid, cell),
    ]
    .into_iter()
    .flatten()
    {
        world.entity_mut(sleeper).insert((
            Dormant,
            Awareness::Asleep { depth: 1 },
            Route::post(cell),
        ));
    }
    let (killer, kind) = raise_killer(world, &content, &ghost.bones.life, cell)?;
    world.entity_mut(killer).insert(GhostsKiller {
        ghost: uid,
        victim: ghost.bones.life.name,
    });
    world.write_message(EventKind::FeltKiller(kind).of(player));
    Some(())
}

/// It counts as summoned, so it goes when the ghost does.
fn raise_companion(
    world: &mut World,
    content: &Content,
    ghost: &Ghost,
    by: Uid,
    near: Cell,
) -> Option<Entity> {
    let life = &ghost.bones.life;
    let kind = life
        .companion
        .filter(|&it| form::can_rise_as_companion(&content[it]))?;
    let cell = near
        .neighbours()
        .find(|&it| world.resource::<Occupancy>().is_free(world.resource(), it))?;
    let companion = spawn_monster(world, kind, cell);
    world.entity_mut(companion).remove::<Ally>().insert((
        Spawned::Summoned { by },
        GhostsCompanion {
            owner: life.name.clone(),
            level: ghost.level(content),
        },
    ));
    Some(companion)
}

/// The oldest bones name their killer only in words. A unique counts only if it is on the floor already.
fn raise_killer(
    world: &mut World,
    content: &Content,
    life: &Life,
    grave: Cell,
) -> Option<(Entity, Id<MonsterDef>)> {
    let (kind, monster) = content
        .monsters
        .iter()
        .filter(|(_, it)| it.found.weight > 0 && it.serves.is_none() && !it.is(Trait::Dreamt))
        .find(|&(kind, it)| {
            life.last_foe.map_or_else(
                || it.is_called(&life.killer, content.language()),
                |foe| foe == kind,
            )
        })?;
    if monster.is(Trait::Unique) {
        return world
            .query::<(Entity, &Monster)>()
            .iter(world)
            .find(|it| it.1.0 == kind)
            .map(|it| (it.0, kind));
    }
    let (is_too_strong, is_too_weak) = (
        monster.found.from > life.depth + KILLER_ABOVE_ITS_DEPTH,
        monster.found.to < life.depth - KILLER_BELOW_ITS_DEPTH,
    );
    (!is_too_strong && !is_too_weak).then_some(())?;
    let walker = find_player(world)
        .and_then(|it| world.get::<Position>(it))?
        .0;
    let (map, occupancy) = (world.resource::<Map>(), world.resource::<Occupancy>());
    let (from_grave, from_player) = (map.steps_from(grave), map.steps_from(walker));
    let cells = map.area().cells().filter(|&it| {
        occupancy.is_free(map, it)
            && from_grave
                .get(it)
                .is_some_and(|it| KILLER_AWAY.contains(&it))
    });
    let cell = cells.max_by_key(|&it| from_player.get(it))?;
    let killer = spawn_monster(world, kind, cell);
    world.entity_mut(killer).insert(Route::post(cell));
    Some((killer, kind))
}

type Sleepers<'w, 's> =
    Query<'w, 's, (Entity, &'static Uid, &'static Awareness, Has<Dead>), With<Dormant>>;

fn wake(commands: &mut Commands, sleepers: &Sleepers, prey: Cell) {
    for (sleeper, ..) in sleepers.iter().filter(|it| !it.3).sorted_by_key(|it| *it.1) {
        commands
            .entity(sleeper)
            .remove::<Dormant>()
            .insert(Awareness::hunting(prey));
        commands.write_message(EventKind::WasDisturbed.of(sleeper));
    }
}

/// What it held is left at the opener's feet.
fn open_grave(
    mut commands: Commands,
    acting: Acting,
    mut uids: ResMut<Uids>,
    players: Query<&Position, With<Player>>,
    graves: Query<(Entity, &Position, &Grave)>,
    sleepers: Sleepers,
) {
    if let Some((player, Action::Operate(way, _))) = acting.get()
        && let Ok(&here) = players.get(player)
        && let Some((grave, _, &Grave { possession, make })) =
            graves.iter().find(|it| it.1.0 == here.0 + way)
    {
        commands.entity(grave).despawn();
        commands.spawn((
            uids.fresh(),
            here,
            Item {
                make,
                ..Item::one(possession)
            },
        ));
        commands.write_message(EventKind::OpenedGrave(possession).of(player));
        wake(&mut commands, &sleepers, here.0);
    }
}

fn wake_together(
    mut commands: Commands,
    player: Single<&Position, With<Player>>,
    sleepers: Sleepers,
) {
    if sleepers
        .iter()
        .any(|(_, _, awareness, is_dead)| is_dead || !awareness.is_asleep())
    {
        wake(&mut commands, &sleepers, player.0);
    }
}

fn greet(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    mut ghosts: Query<&mut Ghost>,
) {
    for event in events.read().filter(|it| it.kind == EventKind::WasSighted) {
        if let Ok(mut ghost) = ghosts.get_mut(event.subject)
            && !ghost.has_spoken
        {
            ghost.has_spoken = true;
            commands.write_message(EventKind::Greeted.of(event.subject));
        }
    }
}
