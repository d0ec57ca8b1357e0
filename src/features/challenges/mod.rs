//! Challenges: harder terms that are chosen at the start, last the whole run and raise its score.

pub mod components;
mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, rules::plugin, view::plugin));
}
