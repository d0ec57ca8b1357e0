//! What the other features' keys, buttons and pages stand on. It has no rules.

pub mod ui;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_ui(ui::plugin);
}
