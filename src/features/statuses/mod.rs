//! Conditions that last some turns, such as poison and haste, and the chance of resisting one.

pub mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin));
}
