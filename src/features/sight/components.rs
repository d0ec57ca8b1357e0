//! Lights that are left on the floor.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{content::Light, engine::SaveComponent};

pub fn plugin(app: &mut App) {
    app.save_component::<Lamp>("lamp");
}

/// A light that a spell left on the floor.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lamp(pub Light);
