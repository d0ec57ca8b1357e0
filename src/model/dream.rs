//! Walking the world of dreams.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::Cell;

/// The player walks a dream of the floor.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dreaming {
    /// Where the body lies.
    pub body: Cell,
    pub ends_on_round: u64,
}
