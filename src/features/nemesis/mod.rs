//! One foe who shadows the whole run, under a name that the seed picks. What she remembers of
//! earlier meetings is written in her triggers, as notes.

mod components;
mod rules;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, rules::plugin, view::plugin));
}
