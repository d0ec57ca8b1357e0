//! The pack and equipment, what thieves take, and what the slain leave behind.

mod loot;
pub mod rules;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, loot::plugin, view::plugin))
        .add_ui(ui::plugin);
}
