//! Gear of its own make: the quality and properties of what is found, artefacts, and finding out
//! what an untried piece is by wearing it.

pub mod components;
pub mod finds;
pub mod trying;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        components::plugin,
        finds::plugin,
        trying::plugin,
        view::plugin,
    ));
}
