//! Seeing past every limit.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::SaveComponent;

pub fn plugin(app: &mut App) {
    app.save_component::<Omniscient>("omniscient");
}

/// On a player who has wished to see everything.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Omniscient {
    /// The loudness of their last action.
    pub noise: i32,
}
