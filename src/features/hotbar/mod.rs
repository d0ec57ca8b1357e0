//! The numbered places of the hotbar. Spells and talents fill them as they are learnt, and the player can move
//! those about and add items.

pub mod components;
mod rules;
mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, rules::plugin))
        .add_ui(ui::plugin);
}
