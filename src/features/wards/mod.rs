//! A weave tied off on a cell, which springs on whoever crosses it.

pub mod rules;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin))
        .add_ui(ui::plugin);
}
