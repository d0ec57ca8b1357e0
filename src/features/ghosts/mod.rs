//! Ghosts: a death leaves bones, and a later run raises them, with something of the life that they had.

mod avenging;
pub mod components;
mod form;
mod graves;
pub mod habits;
pub mod rules;
pub mod view;

use bevy::prelude::*;

use crate::engine::{AddStatModifier, KeepPlace};

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, view::plugin))
        .add_stat_modifier(form::add_past_life)
        .add_stat_modifier(form::add_owners_level)
        .add_stat_modifier(form::add_victory)
        .keep_place_for::<GhostPlugin>();
}

/// Raises ghosts from the run's pool of bones, and reports the bones that a run leaves or changes.
pub struct GhostPlugin;

impl Plugin for GhostPlugin {
    fn build(&self, app: &mut App) {
        app.add_rules_in_place_of::<Self>(|app| {
            habits::add_rules(app);
            avenging::add_rules(app);
            rules::add_rules(app);
            graves::add_rules(app);
        });
    }
}
