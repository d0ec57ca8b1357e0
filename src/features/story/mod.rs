//! Quests, the conditions that they and all dialogue ask about, and the boons that they pay in.

pub mod boons;
mod oracle;
pub mod progress;
pub mod quests;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((quests::plugin, view::plugin))
        .add_ui(ui::plugin);
}
