//! Sneaking: thrown noises, shaking off hunters, picking pockets, and experience for passing unseen.

pub mod components;
mod misdirection;
mod passing;
pub mod pockets;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        components::plugin,
        misdirection::plugin,
        passing::plugin,
        pockets::plugin,
        view::plugin,
    ));
}
