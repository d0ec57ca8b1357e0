//! Health bars: the colour tells a monster's state, and the brackets the line of fire.

pub mod components;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::{engine::Present, widgets::AddUi};

/// Gives every perceived monster a [`HealthBar`](crate::prelude::HealthBar), takes it from the rest, and in the window draws them.
pub struct HealthBarPlugin;

impl Plugin for HealthBarPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Present, view::update_bars)
            .add_ui(ui::plugin);
    }
}
