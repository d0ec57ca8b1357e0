//! Monsters that leave the player alone for as long as some conditions hold, as a city's guards do.

mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin));
}
