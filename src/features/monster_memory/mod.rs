//! Monster memory: what the player has learnt of each kind, over all their characters.

pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins(view::learning::plugin).add_ui(ui::plugin);
}
