//! Experience from kills, levels, and spending the pool on skills.

pub mod components;
pub mod levels;
pub mod training;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        components::plugin,
        levels::plugin,
        training::plugin,
        view::plugin,
    ))
    .add_ui(ui::plugin);
}
