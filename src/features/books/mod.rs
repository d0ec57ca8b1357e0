//! Spellbooks, manuals, scrolls and the Tome of Destruction, and memorising spells from them.

pub mod components;
pub mod memorising;
mod reading;
mod tome;
pub mod ui;
pub mod view;
mod watching;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        components::plugin,
        memorising::plugin,
        watching::plugin,
        tome::plugin,
        reading::plugin,
        view::plugin,
    ))
    .add_ui(ui::plugin);
}
