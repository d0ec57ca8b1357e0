//! The pursuer on the map. It shows even in the dark, and through walls.

use bevy::prelude::*;

use super::view::pursuer_at;
use crate::{
    content::Tone,
    engine::view::Knowledge,
    widgets::{AddMapMarks, CELL, Glow, Kit, Layer, MapMark},
};

pub fn plugin(app: &mut App) {
    app.add_map_marks(draw);
}

fn draw(mut commands: Commands, knowledge: Knowledge, kit: Res<Kit>, glow: Res<Glow>) {
    if let Some((pursuer, cell)) = pursuer_at(&knowledge) {
        let size = Vec2::splat((2 * pursuer.radius + 3) as f32 * CELL);
        let look = knowledge.content[pursuer.cloud].look;
        commands.spawn((MapMark, kit.atlas.sprite(look), Layer::Lamps.on(cell)));
        commands.spawn((
            MapMark,
            glow.sprite(kit.tone(Tone::Danger).with_alpha(0.45), size),
            Layer::Glow.on(cell),
        ));
    }
}
