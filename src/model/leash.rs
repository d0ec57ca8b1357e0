//! Being held by an a'dam.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Uid;

/// The player wears an enemy's a'dam.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Collared {
    pub by: Uid,
    /// Has harmed its holder this round.
    pub has_rebelled: bool,
}
