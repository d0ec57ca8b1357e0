//! What hunts through a region and cannot be fought: a cloud that the player stirs up, and must then outrun.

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
