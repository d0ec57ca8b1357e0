//! New monsters: breeding and summoning, and the caps on both.

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::servants::Departures;
use crate::{
    content::{Content, Effect, Hindrance, Id, MonsterDef, MonsterRules, Summons, Trait},
    engine::{Leading, Linked, *},
    features::{
        awareness::components::Awareness,
        embrace::components::{BurntOut, Shielded, Strain, Taint},
    },
    grid::{Cell, DistanceMap},
};

/// The summoned appear within this many steps of where they are called to.
pub const SUMMONS_REACH: u16 = 3;
/// A breeder with more monsters than this beside it has no room.
const MOST_NEIGHBOURS: usize = 2;

pub fn plugin(app: &mut App) {
    app.add_handler(conform_all)
        .add_rule(Stage::Effects, When::round_ends(), breed)
        .add_rule(
            Stage::Effects,
            on_effect!(Effect::Summon { .. } | Effect::Call { .. }),
            summon,
        )
        .add_rule(
            Stage::Effects,
            on_effect!(Effect::Spawn { .. }),
            spawn_offspring,
        )
        .add_rule(Stage::Effects, on_effect!(Effect::Depart), depart)
        .add_rule(
            Stage::Aftermath,
            When::someone_is_dead(),
            dismiss_the_masterless,
        );
}

/// Puts an unaware monster on a free cell. Its stats and health follow at the end of the turn.
pub fn spawn_monster(world: &mut World, kind: Id<MonsterDef>, cell: Cell) -> Entity {
    let uid = world.resource_mut::<Uids>().fresh();
    let monster = world.spawn((uid, Monster(kind), Position(cell))).id();
    conform(world, monster, kind);
    if let Some(taint @ 1..) = world.resource::<Content>()[kind]
        .channels
        .as_ref()
        .map(|it| it.taint)
    {
        world.entity_mut(monster).insert(Taint(taint * Taint::POOL));
    }
    world.resource_mut::<Occupancy>().0.set(cell, Some(monster));
    monster
}

/// Gives a monster the components that its kind calls for, and takes those that it no longer does.
pub fn conform(world: &mut World, monster: Entity, kind: Id<MonsterDef>) {
    let kind = &world.resource::<Content>()[kind];

    let (sex, serves) = (
        kind.channels.as_ref().map(|it| it.sex),
        kind.serves.is_some(),
    );
    let mut monster = world.entity_mut(monster);

    match sex {
        Some(sex) => _ = monster.insert(Channeler(sex)),
        None if monster.contains::<Channeler>() => {
            _ = monster.remove::<(
                Channeler,
                Holding,
                Shielded,
                BurntOut,
                Strain,
                Taint,
                Linked,
                Leading,
            )>()
        }
        None => {}
    }
    match monster.get::<Ally>().map(|ally| ally.bond) {
        None if serves => _ = monster.insert(Ally::new(Bond::Resident)),
        Some(Bond::Resident) if !serves => _ = monster.remove::<Ally>(),
        _ => {}
    }
}

/// Brings a stored or saved floor's monsters into line with the content, which may have
/// changed meanwhile.
fn conform_all(world: &mut World, _: FloorRestored) {
    let mut monsters = world.query_filtered::<(Entity, &Monster), Without<Identity>>();
    for (monster, kind) in monsters
        .iter(world)
        .map(|(entity, it)| (entity, it.0))
        .collect_vec()
    {
        conform(world, monster, kind);
    }
}

/// Spawns a monster on the nearest free cell, if there is one within so many steps.
pub fn spawn_near(
    world: &mut World,
    kind: Id<MonsterDef>,
    near: Cell,
    reach: u16,
) -> Option<Entity> {
    let (map, occupancy) = (world.resource::<Map>(), world.resource::<Occupancy>());
    let mut steps = DistanceMap::unspread(map.area(), [near]);
    steps.spread(reach, None, |cell| map.is_ground(cell));
    let is_free = |&cell: &Cell| occupancy.is_free(map, cell) && steps.get(cell).is_some();
    let mut cells: Vec<_> = near.disc(2 * i32::from(reach)).filter(is_free).collect();
    let nearest = cells.iter().map(|&cell| steps.get(cell)).min()?;
    cells.retain(|&cell| steps.get(cell) == nearest);
    let cell = *cells.choose(&mut world.resource_mut::<PlayRng>().0)?;
    Some(spawn_monster(world, kind, cell))
}

fn breed(
    mut commands: Commands,
    content: Res<Content>,
    occupancy: Res<Occupancy>,
    mut rng: ResMut<PlayRng>,
    monsters: Query<(Entity, &Uid, &Monster, &Position, &Stats, &Awareness), Without<Dead>>,
) {
    let rules = &content.rules.monsters;
    let mut breeders: Vec<_> = monsters
        .iter()
        .filter(|(.., stats, _)| stats.has(Trait::Breeds))
        .collect();
    breeders.sort_by_key(|&(_, &uid, ..)| uid);
    for (parent, _, &Monster(kind), &Position(at), stats, &awareness) in breeders {
        let is_roused = matches!(
            awareness,
            Awareness::Hunting { .. } | Awareness::Searching { .. }
        );
        let is_monster = |&cell: &Cell| occupancy.at(cell).is_some_and(|it| monsters.contains(it));
        let crowd = at.neighbours().filter(is_monster).count();
        if !is_roused
            || stats.is(Hindrance::Confused)
            || crowd > MOST_NEIGHBOURS
            || !Chance::of(1, rules.breeds_one_in * (1 + crowd as i32)).roll(&mut rng.0)
        {
            continue;
        }
        let cap = rules.births_per_floor;
        commands.queue(move |world: &mut World| {
            if world.resource::<Births>().0 < cap
                && let Some(child) = spawn_near(world, kind, at, 1)
            {
                world.resource_mut::<Births>().0 += 1;
                world.entity_mut(child).insert((Spawned::Bred, awareness));
                world.write_message(EventKind::Bred.of(parent));
            }
        });
    }
}

/// They count as births, so the floor's limit holds and they are worth nothing slain. An ally's are allies for that floor.
fn spawn_offspring(
    mut commands: Commands,
    mut cell_effects: MessageReader<EffectOnCell>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    player: Single<&Position, With<Player>>,
    allies: Query<(), With<Ally>>,
) {
    for EffectOnCell {
        user,
        footprint,
        effect,
        ..
    } in cell_effects.read()
    {
        let &Effect::Spawn { kind, count } = effect else {
            continue;
        };
        if content[kind].is(Trait::Unique) {
            continue;
        }
        let near = footprint.path.last().copied().unwrap_or(footprint.origin);
        let (count, cap, prey) = (
            count.roll(&mut rng.0),
            content.rules.monsters.births_per_floor,
            player.0,
        );
        let is_friendly = user.creature().is_some_and(|it| allies.contains(it));
        commands.queue(move |world: &mut World| {
            for _ in 0..count.min(cap - world.resource::<Births>().0) {
                let Some(child) = spawn_near(world, kind, near, SUMMONS_REACH) else {
                    break;
                };
                world.resource_mut::<Births>().0 += 1;
                match is_friendly {
                    true => world
                        .entity_mut(child)
                        .insert((Spawned::Bred, Ally::new(Bond::Bound { until: u64::MAX }))),
                    false => world
                        .entity_mut(child)
                        .insert((Spawned::Bred, Awareness::hunting(prey))),
                };
                world.write_message(EventKind::WasSummoned.of(child));
            }
        });
    }
}

/// How many more a creature may summon. The bred and the summoned call nobody.
pub fn room_to_summon<'a>(
    rules: &MonsterRules,
    summoner: Uid,
    is_spawned: bool,
    everyone: impl Iterator<Item = &'a Spawned>,
) -> i32 {
    let (mut own, mut all) = (0, 0);
    for spawned in everyone {
        if let Spawned::Summoned { by } = *spawned {
            own += i32::from(by == summoner);
            all += 1;
        }
    }
    let room = (rules.summons_each - own).min(rules.summons_per_floor - all);
    if is_spawned { 0 } else { room.max(0) }
}

fn answering(
    content: &Content,
    who: Summons,
    caller: &MonsterDef,
    rng: &mut Generator,
) -> Option<Id<MonsterDef>> {
    let weight = |(id, kind): (Id<MonsterDef>, &MonsterDef)| {
        let suits = match who {
            Summons::Kind(wanted) => {
                return (
                    id,
                    i32::from(id == wanted && !kind.is(Trait::Unique) && kind.serves.is_none()),
                );
            }
            Summons::Kin => kind.letter() == caller.letter(),
            Summons::Any(wanted) => kind.is(wanted),
        };
        let roams = kind.weight_at(kind.found.from) > 0 && !kind.is(Trait::Rooted);
        // The stronger come more readily, so that a great summoner does not call rats.
        (
            id,
            if suits && roams && kind.level < caller.level + i32::from(who == Summons::Kin) {
                kind.level
            } else {
                0
            },
        )
    };
    weighted(content.monsters.iter().map(weight), rng)
}

fn summon(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    positions: Query<&Position>,
    summoners: Query<(&Uid, &Monster, &Awareness, Has<Spawned>), (Without<Dead>, Without<Ally>)>,
) {
    for impact in impacts.read() {
        let (who, count) = match impact.effect {
            Effect::Summon { who, count } => (who, count),
            // A ghost has its owner's spells. What it calls stays until it falls.
            Effect::Call { kind, count, .. } => (Summons::Kind(kind), count),
            _ => continue,
        };
        if let Some(caller) = impact.cause.creature()
            && let Ok((&by, monster, &awareness, is_spawned)) = summoners.get(caller)
            && let Ok(&Position(near)) = positions.get(impact.target)
        {
            let wanted = count
                .roll(&mut rng.0)
                .min(content.rules.monsters.summons_each);
            let kinds: Vec<_> = (0..wanted)
                .filter_map(|_| answering(&content, who, &content[monster.0], &mut rng.0))
                .collect();
            let content = content.clone();
            commands.queue(move |world: &mut World| {
                let mut spawned = world.query_filtered::<&Spawned, Without<Dead>>();
                let room =
                    room_to_summon(&content.rules.monsters, by, is_spawned, spawned.iter(world));
                for kind in kinds.into_iter().take(room as usize) {
                    if let Some(servant) = spawn_near(world, kind, near, SUMMONS_REACH) {
                        world
                            .entity_mut(servant)
                            .insert((Spawned::Summoned { by }, awareness));
                        world.write_message(EventKind::WasSummoned.of(servant));
                    }
                }
            });
        }
    }
}

/// Takes a monster off the floor alive. It goes as the slain do, but as one that is worth nothing and drops nothing.
pub fn send_away(world: &mut World, monster: Entity) {
    if let (Some(&Position(cell)), None) = (world.get(monster), world.get::<Dead>(monster)) {
        world.entity_mut(monster).insert((Dead, Spawned::Wanderer));
        world.resource_mut::<Occupancy>().0.set(cell, None);
        world.write_message(EventKind::Departed.of(monster));
    }
}

fn depart(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    monsters: Query<(), With<Monster>>,
) {
    for &Impact { target, effect, .. } in impacts.read() {
        if effect == Effect::Depart && monsters.contains(target) {
            commands.queue(move |world: &mut World| send_away(world, target));
        }
    }
}

/// The summoned go when their summoner dies.
fn dismiss_the_masterless(
    mut departures: Departures,
    slain: Query<&Uid, With<Dead>>,
    servants: Query<(Entity, &Uid, &Position, &Spawned), Without<Dead>>,
) {
    if slain.is_empty() {
        return;
    }
    for (servant, _, at, &spawned) in servants.iter().sorted_by_key(|it| *it.1) {
        if slain.iter().any(|&by| spawned == Spawned::Summoned { by }) {
            departures.vanish(servant, at);
        }
    }
}
