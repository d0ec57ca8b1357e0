//! Doors: opening, closing, locking and barring them, and getting through those that are fast.

pub mod rules;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin))
        .add_ui(ui::plugin);
}
