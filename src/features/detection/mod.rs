//! How the player finds monsters: by light, warmth, mind, magic, skill and ear. Each sense tells
//! either what a monster is, or only where.

pub mod components;
mod observer;
pub mod rules;
pub mod skills;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::{engine::KeepPlace, widgets::AddUi};

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, view::plugin))
        .keep_place_for::<DetectionPlugin>()
        .add_ui(ui::plugin);
}

/// Keeps each monster's [`Perceived`](crate::prelude::Perceived) up to date. Without it, no monster is ever perceived.
pub struct DetectionPlugin;

impl Plugin for DetectionPlugin {
    fn build(&self, app: &mut App) {
        app.add_rules_in_place_of::<Self>(rules::add_rules);
    }
}
