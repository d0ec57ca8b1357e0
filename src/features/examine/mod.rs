//! Looking at things: the card of a cell or a monster, the odds of an attack, and what has been seen.

pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_ui(ui::plugin);
}
