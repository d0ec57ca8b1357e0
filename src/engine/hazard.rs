//! Clouds and traps, and what does a creature harm. Exploring, travel, rest, companions, the bot
//! and the questions before an action all ask here.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Stats;
use crate::content::{CloudDef, Content, Effect, Id, TerrainDef, TrapDef};

/// One cell's worth of cloud. A cell holds one at most.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cloud {
    pub kind: Id<CloudDef>,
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
