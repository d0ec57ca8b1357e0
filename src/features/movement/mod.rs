//! Steps, what a step into something means, and being moved by magic or by force.

pub mod displacement;
pub mod steps;
mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((steps::plugin, displacement::plugin, view::plugin))
        .add_ui(ui::plugin);
}
