//! The sandbox mode, for trying content: any wish is granted, and the hidden can be shown.

mod rules;
mod ui;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins(rules::plugin).add_ui(ui::plugin);
}
