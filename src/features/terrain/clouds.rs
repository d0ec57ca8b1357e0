//! Clouds: those that abilities leave, and those that monsters give off.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;
use rand::seq::IndexedRandom;

use crate::{
    content::{Content, Effect},
    engine::*,
    features::{awareness::components::Awareness, statuses::rules::power_of_level},
    grid::{Cell, Direction},
};

/// What a monster gives off is gone this many rounds after it has moved on.
const FUMES_LAST: i32 = 2;
/// A cloud moves to a neighbouring cell on one round in this many.
const DRIFTS_ONE_IN: i32 = 6;

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Upkeep, When::round_ends(), spread_clouds)
        .add_rule(Stage::Upkeep, When::round_ends(), give_off_fumes)
        .add_rule(Stage::Upkeep, When::round_ends(), apply_clouds)
        .add_rule(Stage::Effects, on_effect!(Effect::Cloud { .. }), lay_clouds);
}

#[derive(SystemParam)]
struct Air<'w, 's> {
    commands: Commands<'w, 's>,
    uids: ResMut<'w, Uids>,
    clouds: Query<'w, 's, (&'static Position, &'static mut Cloud)>,
}

impl Air<'_, '_> {
    /// Puts each cloud on its cell, in place of any that is there.
    fn lay(&mut self, clouds: Vec<(Cell, Cloud)>) {
        let mut unlaid = BTreeMap::new();
        for (cell, cloud) in clouds {
            unlaid.entry(cell).or_insert(cloud);
        }
        for (at, mut old) in &mut self.clouds {
            if let Some(cloud) = unlaid.remove(&at.0) {
                *old = cloud;
            }
        }
        for (cell, cloud) in unlaid {
            self.commands
                .spawn((self.uids.fresh(), Position(cell), cloud));
        }
    }
}

fn lay_clouds(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut air: Air,
    mut rng: ResMut<PlayRng>,
    monsters: Query<(), (With<Monster>, Without<Ally>)>,
) {
    let mut clouds = Vec::new();
    for on_cell in cell_effects.read() {
        let Effect::Cloud { kind, turns } = on_cell.effect else {
            continue;
        };
        for &cell in &on_cell.footprint.area {
            let cloud = Cloud {
                kind,
                rounds: turns.roll(&mut rng.0),
                power: on_cell.potency.power,
                spares_monsters: monsters.contains(on_cell.user),
            };
            clouds.push((cell, cloud));
        }
    }
    air.lay(clouds);
}

fn give_off_fumes(
    mut air: Air,
    content: Res<Content>,
    map: Res<Map>,
    monsters: Query<(&Uid, &Monster, &Position, &Stats, &Awareness)>,
) {
    let mut clouds = Vec::new();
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
        clouds.extend(cells.into_iter().map(|cell| (cell, cloud)));
    }
    air.lay(clouds);
}

fn spread_clouds(
    mut commands: Commands,
    map: Res<Map>,
    mut rng: ResMut<PlayRng>,
    mut clouds: Query<(Entity, &Uid, &mut Position, &mut Cloud)>,
) {
    let mut taken: Vec<_> = clouds.iter().map(|(_, _, at, _)| at.0).collect();
    for (entity, _, mut at, mut cloud) in clouds.iter_mut().sorted_by_key(|it| *it.1) {
        cloud.rounds -= 1;
        if cloud.rounds <= 0 || map.is_solid(at.0) {
            commands.entity(entity).despawn();
        } else if cloud.rounds >= FUMES_LAST
            && Chance::of(1, DRIFTS_ONE_IN).roll(&mut rng.0)
            && let Some(&way) = Direction::ALL.choose(&mut rng.0)
            && !map.is_solid(at.0 + way)
            && !taken.contains(&(at.0 + way))
        {
            at.0 = at.0 + way;
            taken.push(at.0);
        }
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
