//! Circles: channelers link, and one leads with the strength of all.

pub mod rules;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin))
        .add_ui(ui::plugin);
}
