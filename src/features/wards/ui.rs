//! Wards on the map.

use bevy::prelude::*;

use crate::{
    content::Tone,
    engine::view::Knowledge,
    widgets::{AddMapMarks, CELL, Glow, Kit, Layer, MapMark, own_look},
};

pub fn plugin(app: &mut App) {
    app.add_map_marks(draw);
}

fn draw(mut commands: Commands, knowledge: Knowledge, kit: Res<Kit>, glow: Res<Glow>) {
    for (cell, ward) in knowledge.floor.wards() {
        let color = kit.tone(if ward.foe.is_some() {
            Tone::Danger
        } else {
            Tone::Source
        });
        commands.spawn((
            MapMark,
            Sprite {
                color,
                ..kit.atlas.sprite(own_look("marks/ward"))
            },
            Layer::Lamps.on(cell),
        ));
        commands.spawn((
            MapMark,
            glow.sprite(color.with_alpha(0.5), Vec2::splat(1.8 * CELL)),
            Layer::Glow.on(cell),
        ));
    }
}
