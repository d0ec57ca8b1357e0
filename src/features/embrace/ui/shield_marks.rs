//! Threads of the Power, from whoever holds a shield or any other hold to the one whom it is on.

use bevy::{math::Vec2, prelude::*};

use crate::{
    content::Tone,
    engine::view::Knowledge,
    features::embrace::{components::Shielded, view::threads},
    grid::Cell,
    widgets::{AddMapMarks, Glow, Kit, Layer, MapMark, centre_of, own_look},
};

pub fn plugin(app: &mut App) {
    app.add_map_marks(draw);
}

fn draw(mut commands: Commands, knowledge: Knowledge, kit: Res<Kit>, glow: Res<Glow>) {
    for (from, to) in threads(&knowledge) {
        let tint = kit.tone(if to == knowledge.here() {
            Tone::Danger
        } else {
            Tone::Source
        });
        commands.spawn_batch(glow.thread(from, to, tint).map(|it| (MapMark, it)));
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
            MapMark,
            badge,
            Layer::Marks.at(centre_of(cell) + Vec2::new(2.0, -6.0)),
        ));
    }
}
