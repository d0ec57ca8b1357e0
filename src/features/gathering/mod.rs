//! A foe's strong weave or breath takes a turn to gather, with its cells marked, and can be answered meanwhile.

pub mod cutting;
pub mod marking;
pub mod rules;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, cutting::plugin, view::plugin))
        .add_ui(ui::plugin);
}
