//! Building the world that a scenario describes.

use bevy::prelude::*;

use super::{
    Scenario,
    format::*,
    player::place_player,
    state::{ShieldSpec, StartingState},
};
use crate::{
    content::{Content, Hindrance, Road, Stat},
    engine::*,
    features::{
        awareness::components::Awareness,
        character::beginning::reset_run,
        embrace::components::{BurntOut, MAX_SHIELD, Shielded},
        ghosts::components::Rising,
        spawning::rules::spawn_monster,
    },
    grid::{Area, Cell, Grid},
    play::Cast,
};

/// How many turns the statuses and clouds that a scenario gives last.
const STATUS_TURNS: i32 = 100;
/// The volume of each cell of its gas.
const GAS_VOLUME: i32 = 10;

impl Scenario {
    pub(in crate::play) fn stage_with(&self, world: &mut World, seed: u64, bones: BonesPool) {
        let (scene, content) = (&self.scene, &self.content);
        world.insert_resource(content.clone());
        reset_run(world, seed, FloorId::at_depth(scene.depth), bones);
        let mut run = world.resource_mut::<Run>();
        (run.is_campaign, run.mode, run.deepest) =
            (scene.campaign, scene.mode, scene.deepest.max(scene.depth));
        run.road = Road(scene.route.clone());
        lay_floor(world, scene, content);
        let here = scene
            .symbols()
            .find(|&(_, symbol)| symbol == PLAYER)
            .unwrap_or_default()
            .0;
        let player = place_player(world, &scene.player, content, here);
        for (cell, symbol) in scene.symbols() {
            place_figure(world, scene, content, cell, symbol);
        }
        // Ghosts rise and full health is known only once the world has settled.
        settle(world);

        let mut cast = Cast::default();
        for (cell, symbol) in scene
            .symbols()
            .filter(|&(_, symbol)| scene.is_creature(symbol))
        {
            let creature = world.resource::<Occupancy>().at(cell);
            cast.0
                .entry(symbol)
                .or_insert(creature.and_then(|creature| world.get(creature).copied()));
            let Some(mut creature) = creature.map(|creature| world.entity_mut(creature)) else {
                continue;
            };
            creature.insert(Energy(TURN_ENERGY));
            if let Some(spec) = scene.creatures.get(&symbol) {
                set_conditions(&mut creature, content, &spec.status, here);
                set_vitals(
                    &mut creature,
                    spec.hp_percent,
                    spec.stamina_percent,
                    spec.shield,
                );
            }
        }
        let spec = &scene.player;
        set_conditions(&mut world.entity_mut(player), content, &spec.status, here);
        set_vitals(
            &mut world.entity_mut(player),
            spec.hp_percent,
            spec.stamina_percent,
            spec.shield,
        );
        world.insert_resource(cast);
        settle(world);
    }
}

fn lay_floor(world: &mut World, scene: &Scene, content: &Content) {
    let width = scene.map.first().map_or(0, |row| row.chars().count());
    let area = Area::new(Cell::default(), width as i32, scene.map.len() as i32);
    let mut symbols = Grid::filled(area, WALL);
    scene
        .symbols()
        .for_each(|(cell, symbol)| symbols.set(cell, symbol));

    // Whatever is not floor is as dark or as dead to magic as the nearest floor in its row.
    let floor_at = |cell: Cell| {
        let outwards = (0..area.width).flat_map(|steps| [cell.x - steps, cell.x + steps]);
        let mut row = outwards.filter_map(|x| symbols.get(Cell::new(x, cell.y)));
        row.find(|symbol| [LIT_FLOOR, DARK_FLOOR, NO_MAGIC_FLOOR].contains(symbol))
            .unwrap_or(LIT_FLOOR)
    };
    let region = content.region_at(Road(scene.route.clone()).at(scene.depth));
    let tiles = symbols.map(|symbol| {
        scene
            .terrain_of(content, symbol)
            .unwrap_or(region.tiles.wall)
    });
    let mut daylit = Grid::filled(area, true);
    let mut no_magic = Vec::new();
    for (cell, _) in tiles.iter().filter(|&(_, tile)| !content[tile].opaque) {
        match floor_at(cell) {
            DARK_FLOOR => daylit.set(cell, false),
            NO_MAGIC_FLOOR => no_magic.push(cell),
            _ => {}
        }
    }
    FloorSnapshot::empty(Layout { tiles, daylit }).restore(world);
    if !no_magic.is_empty() {
        let uid = world.resource_mut::<Uids>().fresh();
        world.spawn((uid, NoMagicArea::from(no_magic)));
    }
}

fn place_figure(world: &mut World, scene: &Scene, content: &Content, cell: Cell, symbol: char) {
    if let Some(&kind) = scene.clouds.get(&symbol) {
        let rounds = content[kind].gas.map_or(STATUS_TURNS, |_| GAS_VOLUME);
        let power = ground_potency(content, FloorId::at_depth(scene.depth)).power;
        let uid = world.resource_mut::<Uids>().fresh();
        world.spawn((
            uid,
            Position(cell),
            Cloud {
                kind,
                rounds,
                power,
                spares_monsters: false,
            },
        ));
    }
    if let Some(spec) = scene.creatures.get(&symbol)
        && let Some(kind) = spec.kind
    {
        let monster = spawn_monster(world, kind, cell);
        let mut monster = world.entity_mut(monster);
        if let Some(property) = spec.elite {
            monster.insert(Elite(property));
        }
        if let Some(end) = spec
            .patrols_to
            .or(content[kind].keeps_a_post().then_some(cell))
        {
            monster.insert(Route(cell, end));
        }
    } else if let Some(spec) = scene.ghosts.get(&symbol) {
        if let Some(bones) = exhume(&mut world.resource_mut(), spec, content, scene.depth) {
            world.spawn((
                Position(cell),
                Rising {
                    bones,
                    is_a_haunting: matches!(spec, GhostSpec::Bones { grave: true, .. }),
                },
            ));
        }
    } else if let Some(&kind) = scene.items.get(&symbol) {
        let uid = world.resource_mut::<Uids>().fresh();
        world.spawn((
            uid,
            Position(cell),
            Item::plain(kind, content[kind].stack.max()),
        ));
    }
}

/// The bones that a scene asks for, taken out of the pool so that they do not rise twice.
fn exhume(pool: &mut BonesPool, spec: &GhostSpec, content: &Content, depth: i32) -> Option<Bones> {
    let bones = match spec {
        GhostSpec::Bones { .. } => spec.own_bones()?.ok()?,
        GhostSpec::Hero(id) => {
            let hero = Bones::of_hero(*id, content);
            pool.0
                .iter()
                .find(|bones| bones.key == hero.key)
                .cloned()
                .unwrap_or(hero)
        }
        GhostSpec::FromHome => {
            let files = pool
                .0
                .iter()
                .filter(|bones| !bones.is_untouched_hero(content));
            files
                .min_by_key(|bones| (bones.depth(content) - depth).abs())?
                .clone()
        }
    };
    pool.0.retain(|other| other.key != bones.key);
    Some(bones)
}

fn set_conditions(
    creature: &mut EntityWorldMut,
    content: &Content,
    conditions: &[StartingState],
    player: Cell,
) {
    let with = |hindrance| {
        content
            .statuses
            .iter()
            .find(|(_, status)| status.hinders == Some(hindrance))
    };
    let sleep = creature
        .get::<Monster>()
        .map(|monster| content[monster.0].senses.sleep);
    let mut statuses = Vec::new();
    for &condition in conditions {
        match (condition, sleep) {
            (StartingState::Asleep, Some(depth)) => {
                creature.insert(Awareness::Asleep { depth });
            }
            (StartingState::Hunting, Some(_)) => {
                creature.insert(Awareness::hunting(player));
            }
            (StartingState::Companion, Some(_)) => {
                creature.insert(Ally::new(Bond::Hired));
            }
            (StartingState::Holding | StartingState::Shielding, Some(_))
                if creature.contains::<Channeler>() =>
            {
                let capacity = creature
                    .get::<Stats>()
                    .map_or(1, |stats| stats[Stat::Capacity]);
                creature.insert(Holding::of(capacity));
                if let (StartingState::Shielding, Some(&holder)) =
                    (condition, creature.get::<Uid>())
                {
                    creature.world_scope(|world| shield_player(world, holder));
                }
            }
            (
                StartingState::Asleep
                | StartingState::Hunting
                | StartingState::Companion
                | StartingState::Holding
                | StartingState::Shielding,
                _,
            ) => {}
            (StartingState::BurntOut, _) => {
                creature.remove::<Holding>().insert(BurntOut);
            }
            (StartingState::Confused, _) => {
                statuses.extend(with(Hindrance::Confused).map(|(id, _)| id))
            }
            (StartingState::Stunned, _) => {
                statuses.extend(with(Hindrance::Stunned).map(|(id, _)| id))
            }
            (StartingState::Frightened, _) => {
                statuses.extend(with(Hindrance::Frightened).map(|(id, _)| id))
            }
            (StartingState::Status(status), _) => statuses.push(status),
        }
    }
    statuses.sort_unstable();
    statuses.dedup();
    creature.insert(Statuses(
        statuses
            .into_iter()
            .map(|status| (status, STATUS_TURNS))
            .collect(),
    ));
}

fn shield_player(world: &mut World, holder: Uid) {
    if let Some(player) = find_player(world) {
        let mut player = world.entity_mut(player);
        let mut shield = player.take::<Shielded>().unwrap_or_default();
        shield
            .holders
            .extend((shield.points() < MAX_SHIELD).then_some(holder));
        player.insert(shield);
    }
}

fn set_vitals(
    creature: &mut EntityWorldMut,
    hp_percent: i32,
    stamina_percent: i32,
    shield: ShieldSpec,
) {
    if let Some(mut health) = creature.get_mut::<Health>() {
        // Rounded up, so that the stated percent is the one that a bar goes by.
        health.current = health.share(hp_percent);
    }
    if let Some(mut stamina) = creature.get_mut::<Stamina>() {
        *stamina = Stamina::at_percent(stamina_percent);
    }
    if shield.points() > 0 {
        let ShieldSpec { held, tied } = shield;
        let holders = creature.take::<Shielded>().unwrap_or_default();
        creature.insert(Shielded {
            held,
            tied,
            ..holders
        });
    }
}
