//! Being in another world.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    engine::{FloorId, SaveComponent, ranges},
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.save_checked_component::<Abroad>("abroad", |it| ranges::check_floor(it.0));
}

/// The player is in another world, and came into it from here.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Abroad(pub FloorId, pub Cell);
