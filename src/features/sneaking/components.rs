//! What a sneak has done to a monster.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::SaveComponent;

pub fn plugin(app: &mut App) {
    app.save_component::<Approached>("approached")
        .save_component::<PocketPicked>("pocket_picked");
}

/// The player has been close to it, and it has not noticed them since.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Approached;

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PocketPicked;
