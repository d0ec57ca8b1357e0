//! Companions: their orders, their growth, and who comes along when the player leaves a floor.

pub mod rules;
mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin))
        .add_ui(ui::plugin);
}
