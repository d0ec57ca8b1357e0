//! Clouds: those that abilities leave and that monsters and the ground give off, and how they move.

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};

use super::air::{Air, Clouds};
use crate::{
    content::{Content, Effect, Gas},
    engine::{
        AddRule, Ally, Cause, Chance, Cloud, EffectOnCell, Generator, Impact, Map, Monster,
        Occupancy, PlayRng, Position, Potency, Run, Stage, Stats, Uid, When, blast, ground_potency,
        on_effect,
    },
    features::{awareness::components::Awareness, statuses::rules::power_of_level},
    grid::{Cell, Direction},
};

/// What a monster gives off is gone this many rounds after it has moved on.
const FUMES_LAST: i32 = 2;

/// A cloud moves to a neighbouring cell on one round in this many.
const DRIFTS_ONE_IN: i32 = 6;

/// Gas flows by this fraction of the difference between two cells, and at least by one.
const FLOW_DIVISOR: i32 = 4;

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Upkeep, When::round_ends(), move_air)
        .add_rule(Stage::Upkeep, When::round_ends(), apply_clouds)
        .add_rule(Stage::Effects, on_effect!(Effect::Cloud { .. }), lay_clouds);
}

fn lay_clouds(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut air: Air,
    mut rng: ResMut<PlayRng>,
    monsters: Query<(), (With<Monster>, Without<Ally>)>,
) {
    let mut clouds = air.read();
    for on_cell in cell_effects.read() {
        let Effect::Cloud { kind, turns } = on_cell.effect else {
            continue;
        };
        for &cell in &on_cell.footprint.area {
            let cloud = Cloud {
                kind,
                rounds: turns.roll(&mut rng.0),
                power: on_cell.potency.power,
                spares_monsters: on_cell
                    .user
                    .creature()
                    .is_some_and(|it| monsters.contains(it)),
            };
            clouds.0.insert(cell, cloud);
        }
    }
    air.write(clouds);
}

fn move_air(
    mut air: Air,
    content: Res<Content>,
    map: Res<Map>,
    run: Res<Run>,
    mut rng: ResMut<PlayRng>,
    monsters: Query<(&Uid, &Monster, &Position, &Stats, &Awareness)>,
) {
    let (mut clouds, rng) = (air.read(), &mut rng.0);
    for cell in clouds.0.keys().copied().sorted_unstable() {
        match clouds.0.get(&cell).and_then(|it| content[it.kind].gas) {
            Some(gas) => flow(&mut clouds, cell, gas, &map, rng),
            None => drift(&mut clouds, cell, &map, rng),
        }
    }
    for (cell, tile) in map.active() {
        if let Some(vent) = content[tile].gives_off {
            clouds.vent(cell, vent, ground_potency(&content, run.floor).power, rng);
        }
    }
    let fuming = monsters.iter().filter(|it| content[it.1.0].cloud.is_some());
    for (_, monster, at, stats, awareness) in fuming.sorted_by_key(|it| *it.0) {
        let Some(fumes) = content[monster.0].cloud.filter(|_| !awareness.is_asleep()) else {
            continue;
        };
        let cloud = Cloud {
            kind: fumes.kind,
            rounds: FUMES_LAST,
            power: power_of_level(&content.rules.casting, stats.level),
            spares_monsters: true,
        };
        let cells = blast(at.0, fumes.radius, &|cell| map.is_solid(cell));
        clouds.0.extend(cells.into_iter().map(|cell| (cell, cloud)));
    }
    air.write(clouds);
}

/// An ordinary cloud lasts its turns, and now and then moves over by a cell.
fn drift(clouds: &mut Clouds, cell: Cell, map: &Map, rng: &mut Generator) {
    let Some(mut cloud) = clouds
        .0
        .remove(&cell)
        .filter(|it| it.rounds > 1 && !map.is_solid(cell))
    else {
        return;
    };
    cloud.rounds -= 1;
    let drifts = cloud.rounds >= FUMES_LAST && Chance::of(1, DRIFTS_ONE_IN).roll(rng);
    let beside = drifts
        .then(|| Direction::ALL.choose(rng))
        .flatten()
        .map(|&way| cell + way);
    let to = beside.filter(|&it| !map.is_solid(it) && !clouds.0.contains_key(&it));
    clouds.0.insert(to.unwrap_or(cell), cloud);
}

/// A gas thins, and shares its volume with its four neighbours. It passes bars and goes round
/// furniture, but not walls or closed doors.
fn flow(clouds: &mut Clouds, cell: Cell, gas: Gas, map: &Map, rng: &mut Generator) {
    let Some(mut cloud) = clouds.0.remove(&cell).filter(|_| !map.is_opaque(cell)) else {
        return;
    };
    cloud.rounds -= i32::from(Chance::percent(gas.thins).roll(rng));
    let mut ways = [
        Direction::North,
        Direction::East,
        Direction::South,
        Direction::West,
    ];
    if cloud.rounds > 1 {
        ways.shuffle(rng);
    }
    for near in ways.map(|way| cell + way) {
        if cloud.rounds <= 1 || map.is_opaque(near) {
            continue;
        }
        let other = clouds.0.entry(near).or_insert(Cloud { rounds: 0, ..cloud });
        let difference = cloud.rounds - other.rounds;
        if other.kind == cloud.kind && difference > 1 {
            let share = (difference / FLOW_DIVISOR).max(1);
            (cloud.rounds, other.rounds) = (cloud.rounds - share, other.rounds + share);
        }
    }
    if cloud.rounds > 0 {
        clouds.0.insert(cell, cloud);
    }
}

fn apply_clouds(
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    occupancy: Res<Occupancy>,
    clouds: Query<(&Uid, &Position, &Cloud)>,
    monsters: Query<Option<&Ally>, With<Monster>>,
) {
    let occupied = clouds
        .iter()
        .filter_map(|(uid, at, cloud)| Some((uid, occupancy.at(at.0)?, cloud)));
    for (_, target, cloud) in occupied.sorted_by_key(|it| *it.0) {
        if !monsters
            .get(target)
            .is_ok_and(|ally| ally.map_or(cloud.spares_monsters, |ally| !ally.is_companion()))
        {
            let potency = Potency::of_power(cloud.power);
            impacts.write_batch(Impact::each(
                &content[cloud.kind].effects,
                target,
                potency,
                Cause::Cloud(cloud.kind),
            ));
        }
    }
}
