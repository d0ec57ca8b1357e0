//! Ter'angreal: finding out what one is for, by trying it or by studying it, and the a'dam.

pub mod components;
mod leash;
pub mod orders;
pub mod study;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        components::plugin,
        leash::plugin,
        orders::plugin,
        study::plugin,
        view::plugin,
    ));
}
