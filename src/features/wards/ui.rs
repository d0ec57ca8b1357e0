//! Wards on the map.

use bevy::prelude::*;

use crate::{
    content::Tone,
    engine::view::Knowledge,
    widgets::{CELL, Frame, Glow, Kit, Layer, RunMoved, own_look},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.in_set(Frame::Animate)
            .run_if(resource_changed::<RunMoved>),
    );
}

#[derive(Component)]
struct WardMark;

fn draw(
    mut commands: Commands,
    knowledge: Knowledge,
    kit: Res<Kit>,
    glow: Res<Glow>,
    old: Query<Entity, With<WardMark>>,
) {
    old.iter().for_each(|mark| commands.entity(mark).despawn());
    for (cell, ward) in knowledge.floor.wards() {
        let color = kit.tone(if ward.foe.is_some() {
            Tone::Danger
        } else {
            Tone::Source
        });
        commands.spawn((
            WardMark,
            Sprite {
                color,
                ..kit.atlas.sprite(own_look("marks/ward"))
            },
            Layer::Lamps.on(cell),
        ));
        commands.spawn((
            WardMark,
            glow.sprite(color.with_alpha(0.5), Vec2::splat(1.8 * CELL)),
            Layer::Glow.on(cell),
        ));
    }
}
