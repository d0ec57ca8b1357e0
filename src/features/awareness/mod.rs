//! How monsters find the player: sleep, noise, sight, scent, the feel of channeling, and losing the trail.

pub mod components;
mod noise;
mod noticing;
pub mod rousing;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use self::components::MonstersHaveMinds;
use crate::{engine::KeepPlace, widgets::AddUi};

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, view::plugin))
        .keep_place_for::<AwarenessPlugin>()
        .add_ui(ui::plugin);
}

/// Gives monsters minds: what they know of the player, and what they do about it.
/// Without it they stand still.
pub struct AwarenessPlugin;

impl Plugin for AwarenessPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<MonstersHaveMinds>()
            .add_rules_in_place_of::<Self>(noticing::add_rules);
    }
}
