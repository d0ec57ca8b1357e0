//! The townsfolk: shops, healers, trainers, companions for hire, and anyone else who will talk.

pub mod components;
mod guarded_books;
mod newcomers;
pub mod townsfolk;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        components::plugin,
        newcomers::plugin,
        townsfolk::plugin,
        view::plugin,
    ))
    .add_ui(ui::plugin);
}
