//! The discipline that outlasts the Source, and the guarded remedy on each new floor.

use bevy::prelude::*;

use crate::{
    content::{Content, Skill, Stat},
    engine::{
        AddRule, AddStatModifier, Arrival, EventKind, FloorId, Item, Map, Occupancy, Pack, PlayRng,
        Player, Position, Run, Stage, Stats, Uids, on_event,
    },
    features::{
        dungeon::generation::stock::random_monster,
        embrace::components::BurntOut,
        spawning::rules::{SUMMONS_REACH, spawn_near},
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_stat_modifier(keep_discipline).add_rule(
        Stage::Consequences,
        on_event!(EventKind::Arrived(Arrival::Discovery)),
        plant_remedy,
    );
}

/// The calm that served for weaving now serves in a fight.
pub fn discipline(content: &Content, stats: &Stats) -> Vec<(Stat, i32)> {
    let spellcasting = stats.skills.get(Skill::Spellcasting);
    content
        .rules
        .burnout
        .every_three_spellcasting
        .iter()
        .map(|(stat, amount)| (stat, amount * spellcasting / 3))
        .collect()
}

fn keep_discipline(content: &Content, _: &BurntOut, stats: &mut Stats) {
    for (stat, amount) in discipline(content, stats) {
        stats[stat] += amount;
    }
}

/// It grows as far from the player as there is ground, and something from deeper down keeps it.
fn plant_remedy(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    mut rng: ResMut<PlayRng>,
    mut uids: ResMut<Uids>,
    player: Single<(Entity, &Position, &Pack), (With<Player>, With<BurntOut>)>,
    items: Query<&Item>,
) {
    let (rules, (player, here, pack)) = (&content.rules.burnout, *player);
    let FloorId::Dungeon(depth) = run.floor else {
        return;
    };
    if pack.find(rules.remedy).is_some() {
        return;
    }
    commands.write_message(EventKind::SensedRemedy(rules.remedy).of(player));
    let steps = map.steps_from_shore(here.0);
    let is_fit = |&cell: &Cell| {
        occupancy.is_free(&map, cell)
            && map.tile(cell).is_some_and(|it| content.is_plain_ground(it))
    };
    let Some(cell) = map
        .area()
        .cells()
        .filter(is_fit)
        .max_by_key(|&it| steps.get(it))
        .filter(|_| items.iter().all(|it| it.kind != rules.remedy))
    else {
        return;
    };
    commands.spawn((uids.fresh(), Position(cell), Item::one(rules.remedy)));
    let deeper = run.road.at(depth).deeper(rules.guards_from, &content);
    for _ in 0..rules.guards.roll(&mut rng.0) {
        if let Some(kind) = random_monster(&content, deeper, &mut rng.0) {
            commands
                .queue(move |world: &mut World| _ = spawn_near(world, kind, cell, SUMMONS_REACH));
        }
    }
}
