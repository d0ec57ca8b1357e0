//! The forgiving mode, in which a death sends the player back to the town.

mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, view::plugin));
}
