//! Worship: prayer at altars, piety and conduct, and what the gods give for them.

pub mod ui;
pub mod view;
pub mod worship;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((worship::plugin, view::plugin))
        .add_ui(ui::plugin);
}
