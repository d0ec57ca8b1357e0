//! The floors: making them from the seed, the stairs between them, what time does to them, and the seal below the last.

pub mod floors;
pub mod generation;
mod reflections;
pub mod seal;
pub mod time;
mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        floors::plugin,
        generation::novelty::plugin,
        time::plugin,
        seal::plugin,
        view::plugin,
    ))
    .add_ui(ui::plugin);
}
