//! Clouds and traps, as they lie on the floor.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{CloudDef, Id, TrapDef};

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
