//! Whom each monster and companion has in mind.

use bevy::prelude::*;

use super::{Surroundings, caution::CloudMap};
use crate::{
    content::{Id, MonsterDef, Trait},
    engine::{Ally, Duty, Monster, Mover},
    features::awareness::components::Awareness,
    grid::Cell,
};

/// The companion that a hunter goes for: one in its sight that is nearer than the player, or any
/// in its sight if it has lost the player or prefers companions. A boss is not so easily drawn off.
pub(super) fn of_monster(
    around: &Surroundings,
    mover: &Mover,
    clouds: &CloudMap,
    at: Cell,
    kind: &MonsterDef,
    awareness: Awareness,
    player_at: Cell,
) -> Option<(Entity, Cell)> {
    let Awareness::Hunting {
        last_known,
        cold_for,
    } = awareness
    else {
        return None;
    };
    let sight = around.content.rules.detection.sight;
    let has_player = cold_for == 0 && last_known == player_at && !kind.is(Trait::HuntsCompanions);
    let to_beat = match (has_player, &kind.boss) {
        (true, Some(_)) => 0,
        (true, None) => at.steps_to(player_at),
        (false, _) => sight + 1,
    };
    let companions = around.allies.iter().filter(|(_, ally)| ally.is_companion());
    companions
        .filter_map(|(entity, _)| Some((entity, mover.cell_of(entity)?)))
        .filter(|&(_, cell)| {
            at.steps_to(cell) < to_beat
                && clouds.is_clear_between(&around.content, &mover.map, at, cell)
        })
        .min_by_key(|&(_, cell)| (at.steps_to(cell), cell))
}

/// The natural enemy that a monster goes for: the nearest that is awake, unless the player whom it
/// hunts is as near. Feuds are fought only in the player's view, or every floor would be found empty.
pub(super) fn in_a_feud(
    around: &Surroundings,
    mover: &Mover,
    clouds: &CloudMap,
    at: Cell,
    kind: Id<MonsterDef>,
    awareness: Awareness,
    player_at: Cell,
) -> Option<(Entity, Cell)> {
    let content = &*around.content;
    let to_beat = match awareness {
        _ if !around.sight.in_view.has(at) => return None,
        Awareness::Fleeing { .. } => return None,
        Awareness::Hunting { .. } => at.steps_to(player_at),
        _ => content.rules.detection.sight,
    };
    let rival = |cell: Cell| {
        let (entity, perceived) = around.foes.get(mover.occupancy.at(cell)?).ok()?;
        let other = around.creatures.get(entity).ok()?;
        let (&Monster(other_kind), mind) = other.monster?;
        let is_in_the_open = || {
            !mind.is_asleep()
                && !other.stats.has(Trait::Inert)
                && !other.stats.has(Trait::Invisible)
                && !perceived.is_lurking(&content[other_kind], *other.health)
        };
        (content.are_enemies(kind, other_kind) && is_in_the_open()).then_some((entity, cell))
    };
    // By cell and not by monster, or a crowd would cost the square of its size.
    let in_view = around.sight.cells_in_view.iter().copied();
    in_view
        .filter(|&cell| at.steps_to(cell) < to_beat)
        .filter_map(rival)
        .filter(|&(_, cell)| clouds.is_clear_between(content, &mover.map, at, cell))
        .min_by_key(|&(_, cell)| (at.steps_to(cell), cell))
}

/// The monster that a companion goes for. It takes on only what the player perceives, so that it
/// gives nothing away, and it lets sleepers lie unless it is bidden.
pub(super) fn of_companion(
    around: &Surroundings,
    mover: &Mover,
    clouds: &CloudMap,
    at: Cell,
    ally: Ally,
    player_at: Cell,
) -> Option<(Entity, Cell)> {
    let rules = &around.content.rules;
    let is_fair_game = |&(entity, cell): &(Entity, Cell)| {
        let (Ok(monster), Ok((_, perceived))) =
            (around.creatures.get(entity), around.foes.get(entity))
        else {
            return false;
        };
        if let Duty::Attack(quarry) = ally.duty {
            return *monster.uid == quarry;
        }
        let is_roused = monster
            .monster
            .is_some_and(|(_, mind)| matches!(mind, Awareness::Hunting { .. }));
        let is_beside = at.steps_to(cell) == 1;
        let is_in_reach = perceived.now.is_full()
            && cell.steps_to(player_at) <= rules.companions.strays
            && !monster.stats.has(Trait::Rooted)
            && clouds.is_clear_between(&around.content, &mover.map, at, cell);
        is_roused && ally.duty != Duty::KeepBack && (is_in_reach || is_beside)
    };
    let placed = around
        .foes
        .iter()
        .filter(|(_, perceived)| perceived.now.sense().is_some())
        .filter_map(|(entity, _)| Some((entity, mover.cell_of(entity)?)));
    placed
        .filter(is_fair_game)
        .min_by_key(|&(_, cell)| (at.steps_to(cell), cell))
}
