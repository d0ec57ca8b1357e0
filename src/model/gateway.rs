//! Gateways between floors.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::FloorId;
use crate::grid::Cell;

/// A gateway that is being woven.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Weaving {
    pub to: FloorId,
    pub turns: i32,
}

/// The gateway that the player last came through, which leads back once.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gateway {
    pub stands: (FloorId, Cell),
    pub leads_to: (FloorId, Cell),
}
