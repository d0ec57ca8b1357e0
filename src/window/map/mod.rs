//! The dungeon itself: terrain, light, creatures, marks and motion.

mod camera;
mod effects;
mod figures;
mod fixtures;
pub mod idling;
mod light;
mod moments;
mod overlay;
mod terrain;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::BLACK)).add_plugins((
        camera::plugin,
        terrain::plugin,
        light::plugin,
        figures::plugin,
        fixtures::plugin,
        overlay::plugin,
        effects::plugin,
    ));
}
