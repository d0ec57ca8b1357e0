//! Bosses: a fight in phases, under a wide bar. What each phase brings about is left to its triggers.

pub mod components;
mod rules;
mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, rules::plugin, view::plugin))
        .add_ui(ui::plugin);
}
