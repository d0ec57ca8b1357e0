//! New creatures: breeding and summoning, the caps on both, and those that the player's weaves call or tame.

pub mod rules;
pub mod servants;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, servants::plugin, view::plugin));
}
