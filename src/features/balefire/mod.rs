//! Undoing what a monster has lately done, and the harm to the seal that comes of it.

pub mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin));
}
