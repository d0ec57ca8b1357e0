//! A faction's hold on its members: the test, ranks, reporting in, and its claim on objects of power.

pub mod components;
pub mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, rules::plugin, view::plugin));
}
