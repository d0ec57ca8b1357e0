//! Threads of the Power, from whoever holds a shield or any other hold to the one whom it is on.

use bevy::{math::Vec2, prelude::*};

use crate::{
    content::Tone,
    engine::view::Knowledge,
    features::embrace::{components::Shielded, view::threads},
    grid::Cell,
    widgets::{Frame, Glow, Kit, Layer, RunMoved, centre_of, own_look},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.in_set(Frame::Animate)
            .run_if(resource_changed::<RunMoved>),
    );
}

#[derive(Component)]
struct Thread;

fn draw(
    mut commands: Commands,
    knowledge: Knowledge,
    kit: Res<Kit>,
    glow: Res<Glow>,
    old: Query<Entity, With<Thread>>,
) {
    old.iter()
        .for_each(|thread| commands.entity(thread).despawn());
    for (from, to) in threads(&knowledge) {
        let tint = kit.tone(if to == knowledge.here() {
            Tone::Danger
        } else {
            Tone::Source
        });
        commands.spawn_batch(glow.thread(from, to, tint).map(|it| (Thread, it)));
    }
    let shielded = knowledge
        .creatures
        .everyone()
        .into_iter()
        .filter_map(|contact| contact.foe)
        .filter(|foe| foe.get::<Shielded>().is_some());
    let cells: Vec<Cell> = shielded
        .map(|foe| foe.cell)
        .chain(knowledge.me.get::<Shielded>().map(|_| knowledge.here()))
        .collect();
    for cell in cells {
        let badge = Sprite {
            color: kit.tone(Tone::Danger),
            ..kit.atlas.sprite(own_look("marks/shielded"))
        };
        commands.spawn((
            Thread,
            badge,
            Layer::Marks.at(centre_of(cell) + Vec2::new(2.0, -6.0)),
        ));
    }
}
