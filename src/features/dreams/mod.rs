//! The world of dreams: a copy of the floor, to scout while the body sleeps.

mod rules;
mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin))
        .add_ui(ui::plugin);
}
