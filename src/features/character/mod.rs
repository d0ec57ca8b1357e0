//! The character: what is chosen before the first move, the sheet, and how their run ended.

pub mod beginning;
pub mod origin;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_ui(ui::plugin);
}
