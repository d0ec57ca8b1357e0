//! What is underfoot and in the air: deep water, lava, chasms, traps and clouds, and which steps are a risk.

mod clouds;
pub mod ground;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((ground::plugin, clouds::plugin, view::plugin));
}
