//! Light, the player's field of view, and the map that they remember.

pub mod components;
mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, rules::plugin));
}
