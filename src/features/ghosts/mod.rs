//! Ghosts: a death leaves bones, and a later run raises them, with something of the life that they had.

pub mod components;
mod form;
pub mod rules;
pub mod view;

use bevy::prelude::*;

use crate::engine::{AddStatModifier, KeepPlace};

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, view::plugin))
        .add_stat_modifier(form::add_past_life)
        .keep_place_for::<GhostPlugin>();
}

/// Raises ghosts from the run's pool of bones, and reports the bones that a run leaves or changes.
pub struct GhostPlugin;

impl Plugin for GhostPlugin {
    fn build(&self, app: &mut App) {
        app.add_rules_in_place_of::<Self>(rules::add_rules);
    }
}
