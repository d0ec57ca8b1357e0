//! Knacks: every few levels, the player takes one of a few that their skills allow. The offer
//! follows from the seed and the character, so it waits with no state of its own.

pub mod rules;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin))
        .add_ui(ui::plugin);
}
