//! What is underfoot: deep water, lava, chasms and the player's traps, and rock that is removed.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Content, Dice, Effect, Element, HazardKind, Skill, Trait},
    engine::*,
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_rule_before(call_actor, When::always(), call_for_mishaps)
        .add_rule(Stage::Spread, When::round_ends(), apply_hazardous_ground)
        .add_rule(Stage::Spread, When::always(), fall_into_chasms)
        .add_rule(
            Stage::Spread,
            When::always().while_any::<Trap>(),
            spring_traps,
        )
        .add_rule(Stage::Effects, When::news(), climb_out)
        .add_rule(Stage::Effects, on_effect!(Effect::Dig), dig_rock)
        .add_rule(Stage::Effects, on_effect!(Effect::SetTrap(_)), set_traps);
}

fn is_falling(map: &Map, at: Position, stats: &Stats) -> bool {
    map.hazard(at.0) == Some(HazardKind::Chasm) && stats.treads()
}

/// Someone thrown onto a trap or over an edge meets it before anyone acts again.
pub fn call_for_mishaps(
    mut current: ResMut<CurrentAction>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    moved: Query<(&Position, &Stats), Or<(Changed<Position>, Changed<Stats>)>>,
    everyone: Query<(&Position, &Stats)>,
    monsters: Query<&Stats, (With<Monster>, Without<Ally>)>,
    traps: Query<&Position, With<Trap>>,
) {
    let is_trodden = |trap: &Position| {
        occupancy
            .at(trap.0)
            .is_some_and(|it| monsters.get(it).is_ok_and(Stats::treads))
    };
    if *current == CurrentAction::Undecided
        && (moved.iter().any(|(&at, stats)| is_falling(&map, at, stats))
            || (map.is_changed()
                && everyone
                    .iter()
                    .any(|(&at, stats)| is_falling(&map, at, stats)))
            || traps.iter().any(is_trodden))
    {
        *current = CurrentAction::Mishap;
    }
}

/// Water, lava and fire work each round on whoever is not at home in them.
fn apply_hazardous_ground(
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    run: Res<Run>,
    map: Res<Map>,
    creatures: Query<(Entity, &Uid, &Position, &Stats)>,
) {
    let is_steeped = |&(.., at, stats): &(Entity, &Uid, &Position, &Stats)| {
        map.hazard(at.0)
            .is_some_and(|kind| kind != HazardKind::Chasm && !stats.gait().is_safe_in(kind))
    };
    let mut victims: Vec<_> = creatures.iter().filter(is_steeped).collect();
    victims.sort_by_key(|&(_, &uid, ..)| uid);
    for (target, _, at, _) in victims {
        if let Some(tile) = map.tile(at.0)
            && let Some(hazard) = &content[tile].hazard
        {
            impacts.write_batch(Impact::each(
                &hazard.effects,
                target,
                ground_potency(&content, run.floor),
                Cause::Terrain(tile),
            ));
        }
    }
}

/// A fall is the end of any foe but a unique. The player lands on the floor below.
fn fall_into_chasms(
    mut impacts: MessageWriter<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    map: Res<Map>,
    current: Res<CurrentAction>,
    creatures: Query<(Entity, &Uid, &Position, &Stats, &Health, Has<Player>), Without<Dead>>,
    allies: Query<(), With<Ally>>,
) {
    if !matches!(*current, CurrentAction::Mishap | CurrentAction::Act(_)) {
        return;
    }
    let mut fallers: Vec<_> = creatures
        .iter()
        .filter(|&(_, _, &at, stats, ..)| is_falling(&map, at, stats))
        .collect();
    fallers.sort_by_key(|&(_, &uid, ..)| uid);
    for (target, _, at, stats, health, is_player) in fallers {
        let Some((tile, chasm)) = map
            .tile(at.0)
            .and_then(|tile| Some((tile, content[tile].hazard.as_ref()?)))
        else {
            continue;
        };
        let deadly = [Effect::Damage {
            dice: Dice::default().plus(health.current),
            element: Element::Force,
            growth: 0,
        }];
        let effects = if is_player || allies.contains(target) || stats.has(Trait::Unique) {
            &chasm.effects[..]
        } else {
            &deadly
        };
        events.write(EventKind::Fell.of(target));
        impacts.write_batch(Impact::each(
            effects,
            target,
            Potency::PLAIN,
            Cause::Terrain(tile),
        ));
    }
}

/// Whoever outlives a fall, and has no floor below to land on, is back on the nearest ground.
fn climb_out(
    mut events: MessageReader<GameEvent>,
    mut mover: Mover,
    content: Res<Content>,
    run: Res<Run>,
    survivors: Query<Has<Player>, Without<Dead>>,
) {
    for event in events.read().filter(|event| event.kind == EventKind::Fell) {
        let stays = |is_player: bool| !is_player || run.floor.below(&content).is_none();
        if survivors.get(event.subject).is_ok_and(stays)
            && let Some(from) = mover.cell_of(event.subject)
            && let Some(ledge) = ledge_near(&mover, &content, from)
        {
            mover.move_to(event.subject, ledge);
        }
    }
}

/// Free ground that leads to the stairs if there is any, and not what is left of a bridge.
fn ledge_near(mover: &Mover, content: &Content, from: Cell) -> Option<Cell> {
    let steps = mover.map.steps_from_stairs(content);
    let is_cut_off = |cell| steps.as_ref().is_some_and(|it| it.get(cell).is_none());
    let free = mover.map.area().cells().filter(|&cell| mover.is_free(cell));
    free.min_by_key(|&cell| (is_cut_off(cell), from.squared_distance_to(cell)))
}

fn spring_traps(
    mut commands: Commands,
    mut impacts: MessageWriter<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    occupancy: Res<Occupancy>,
    traps: Query<(Entity, &Uid, &Position, &Trap)>,
    monsters: Query<&Stats, (With<Monster>, Without<Ally>)>,
) {
    for (entity, _, at, trap) in traps.iter().sorted_by_key(|it| *it.1) {
        if let Some(target) = occupancy.at(at.0)
            && monsters.get(target).is_ok_and(Stats::treads)
        {
            commands.entity(entity).despawn();
            events.write(EventKind::SprangTrap(trap.kind).of(target));
            let potency = Potency::of_power(trap.power);
            impacts.write_batch(Impact::each(
                &content[trap.kind].effects,
                target,
                potency,
                Cause::Trap(trap.kind),
            ));
        }
    }
}

fn set_traps(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut uids: ResMut<Uids>,
    setters: Query<(&Position, &Stats), With<Player>>,
    traps: Query<(Entity, &Position), With<Trap>>,
) {
    for impact in impacts.read() {
        if let Effect::SetTrap(kind) = impact.effect
            && let Ok((&at, stats)) = setters.get(impact.target)
        {
            for (replaced, _) in traps.iter().filter(|&(_, &other)| other == at) {
                commands.entity(replaced).try_despawn();
            }
            let knack = content.rules.growth.power_per_skill * stats.skills.get(Skill::Burglary);
            commands.spawn((
                uids.fresh(),
                at,
                Trap {
                    kind,
                    power: impact.potency.power.max(knack),
                },
            ));
            events.write(EventKind::SetTrap(kind).of(impact.target));
        }
    }
}

fn dig_rock(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut map: ResMut<Map>,
) {
    for on_cell in cell_effects
        .read()
        .filter(|on_cell| on_cell.effect == Effect::Dig)
    {
        let Footprint { path, obstacle, .. } = &on_cell.footprint;
        // Only a beam has rock in its path.
        let mut has_dug = false;
        for &cell in path.iter().chain(obstacle) {
            if let Some(left) = map
                .terrain(cell, &content)
                .and_then(|terrain| terrain.digs_to)
            {
                map.set_tile(cell, left, &content);
                has_dug = true;
            }
        }
        events.write_batch(
            on_cell
                .user
                .creature()
                .filter(|_| has_dug)
                .map(|it| EventKind::RemovedRock.of(it)),
        );
    }
}
