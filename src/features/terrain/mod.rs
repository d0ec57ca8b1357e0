//! What is underfoot and in the air: deep water, lava, chasms and traps, ground that burns, freezes and
//! conducts, clouds and gas, and which steps are a risk.

pub mod air;
pub mod changes;
mod clouds;
pub mod elements;
pub mod foresight;
pub mod ground;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        ground::plugin,
        changes::plugin,
        clouds::plugin,
        elements::plugin,
        view::plugin,
    ));
}
