//! The pursuer on the map. It shows even in the dark, and through walls.

use bevy::prelude::*;

use super::view::pursuer_at;
use crate::{
    content::Tone,
    engine::view::Knowledge,
    widgets::{CELL, Frame, Glow, Kit, Layer, RunMoved},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.in_set(Frame::Animate)
            .run_if(resource_changed::<RunMoved>),
    );
}

#[derive(Component)]
struct PursuerMark;

fn draw(
    mut commands: Commands,
    knowledge: Knowledge,
    kit: Res<Kit>,
    glow: Res<Glow>,
    old: Query<Entity, With<PursuerMark>>,
) {
    old.iter().for_each(|mark| commands.entity(mark).despawn());
    if let Some((pursuer, cell)) = pursuer_at(&knowledge) {
        let size = Vec2::splat((2 * pursuer.radius + 3) as f32 * CELL);
        let look = knowledge.content[pursuer.cloud].look;
        commands.spawn((PursuerMark, kit.atlas.sprite(look), Layer::Lamps.on(cell)));
        commands.spawn((
            PursuerMark,
            glow.sprite(kit.tone(Tone::Danger).with_alpha(0.45), size),
            Layer::Glow.on(cell),
        ));
    }
}
