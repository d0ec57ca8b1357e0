//! Life after burnout: what is left to fight with, and the search for a remedy.

pub mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin));
}
