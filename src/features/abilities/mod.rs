//! Abilities: how one is spread over its shape, and those that need no Source, which are shots, items,
//! talents and monsters' powers.

pub mod components;
pub mod mundane;
pub mod powers;
pub mod spreading;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        components::plugin,
        spreading::plugin,
        mundane::plugin,
        powers::plugin,
        view::plugin,
    ));
}
