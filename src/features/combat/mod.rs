//! Blows, the roll to hit that missiles share, and the damage, healing and death that any effect brings.

pub mod melee;
pub mod view;
pub mod wounds;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((melee::plugin, wounds::plugin, view::plugin));
}
