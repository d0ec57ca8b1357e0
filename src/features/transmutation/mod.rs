//! Changing what a creature is: polymorph and mutation.

mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin));
}
