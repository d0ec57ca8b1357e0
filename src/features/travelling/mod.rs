//! Travelling: weaving a gateway to the town or to a floor already visited.

pub mod components;
pub mod rules;
pub mod ui;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, rules::plugin, view::plugin));
}
