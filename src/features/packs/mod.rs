//! Packs: the nerve that leaders and comrades give, and the elite among them. `dungeon` places them, with their posts and routes.

mod rules;
mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin))
        .add_ui(ui::plugin);
}
