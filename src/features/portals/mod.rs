//! Waystones, and the doorways into other worlds.

pub mod components;
pub mod rules;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, rules::plugin, view::plugin))
        .add_ui(ui::plugin);
}
