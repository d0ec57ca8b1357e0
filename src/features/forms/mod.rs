//! Forms: talents that take stamina, a certain weapon or an opening. One that leaves its user too
//! tired still goes off, but risks an overreach.

pub mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin));
}
