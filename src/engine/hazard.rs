//! Clouds and traps, and what does a creature harm. Exploring, travel, rest, companions, the bot
//! and the questions before an action all ask here.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{FloorId, Potency, Stats};
use crate::{
    content::{CloudDef, Content, Effect, Id, TerrainDef, TrapDef, Trigger, TriggerOccasion},
    grid::Cell,
};

/// One cell's worth of cloud. A cell holds one at most.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cloud {
    pub kind: Id<CloudDef>,
    /// For a gas, its volume.
    pub rounds: i32,
    pub power: i32,
    /// What a monster makes does no harm to monsters.
    pub spares_monsters: bool,
}

/// A trap that the player has set. A cell holds one at most.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Trap {
    pub kind: Id<TrapDef>,
    pub power: i32,
}

/// Why a cell is no place to be.
#[derive(Clone, Copy, Debug)]
pub enum Danger {
    Ground(Id<TerrainDef>),
    Cloud(Cloud),
}

impl Danger {
    /// What a cell of this terrain, with this cloud on it, holds for a creature.
    pub fn of(
        content: &Content,
        tile: Option<Id<TerrainDef>>,
        cloud: Option<Cloud>,
        creature: &Stats,
    ) -> Option<Self> {
        let is_hostile = |&tile: &Id<TerrainDef>| {
            content[tile]
                .hazard
                .as_ref()
                .is_some_and(|it| !creature.gait().is_safe_in(it.kind))
        };
        let is_noxious = |cloud: &Cloud| {
            content[cloud.kind]
                .effects
                .iter()
                .any(|&it| is_unwelcome(content, it, creature))
        };
        tile.filter(is_hostile)
            .map(Self::Ground)
            .or_else(|| cloud.filter(is_noxious).map(Self::Cloud))
    }
}

/// The triggers that a creature would set off by coming onto a terrain.
pub fn set_off_by_step<'a>(
    terrain: &'a TerrainDef,
    creature: &Stats,
) -> impl Iterator<Item = &'a Trigger> + use<'a> {
    let treads = creature.treads();
    terrain
        .triggers_on(TriggerOccasion::IsSteppedOn)
        .filter(move |_| treads)
}

/// Whether a trigger underfoot would do a creature harm.
pub fn harms_treader(content: &Content, trigger: &Trigger, creature: &Stats) -> bool {
    trigger
        .ability
        .all_effects()
        .any(|&it| is_unwelcome(content, it, creature))
}

/// The power of what the ground does on a floor, which matches that of a monster of its depth.
pub fn ground_potency(content: &Content, floor: FloorId) -> Potency {
    Potency::of_power(content.rules.casting.resolve_per_level * floor.depth())
}

/// Whether the player, or one on their side, would rather that an effect did not reach them.
pub fn is_unwelcome(content: &Content, effect: Effect, victim: &Stats) -> bool {
    match effect {
        Effect::Damage { element, .. } | Effect::Torment { element, .. } => {
            victim.takes(element) > 0
        }
        Effect::Inflict { status, .. } if victim.immune.contains(&status) => false,
        Effect::Cloud { kind, .. } => {
            // A cloud's own effects are only those that reach creatures.
            let effects = content[kind].effects.iter().filter(|it| !it.is_on_cells());
            effects.copied().any(|it| is_unwelcome(content, it, victim))
        }
        _ => effect.can_be_unwelcome(content),
    }
}

/// What a creature brings to its triggers.
pub fn trigger_potency(content: &Content, bearer: &Stats) -> Potency {
    Potency {
        accuracy: bearer.aim(),
        ..Potency::of_power(content.rules.casting.resolve_per_level * bearer.level)
    }
}

/// Where a trigger on one cell is aimed, for a target on another.
pub fn aim_of(trigger: &Trigger, bearer: Cell, target: Cell) -> Cell {
    match trigger.away {
        true => Cell::new(2 * bearer.x - target.x, 2 * bearer.y - target.y),
        false => target,
    }
}
