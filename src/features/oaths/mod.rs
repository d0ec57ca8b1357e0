//! Oaths sworn on the rod. Each forbids something for the rest of a life, and gives something for it.

pub mod rules;
pub mod ui;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin));
}
