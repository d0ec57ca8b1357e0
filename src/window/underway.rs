//! The activity that goes on between keys.

use bevy::prelude::*;

use crate::{features::controls::ui::modes::Controls, play::activity::Activity};

#[derive(Resource, Default)]
pub struct Underway(pub Option<Activity>);

/// Stops whatever the player was in the middle of.
pub fn reset_controls(world: &mut World) {
    world.insert_resource(Controls::default());
    world.insert_resource(Underway::default());
}
