//! The star of an elite, and a leader's pennant.

use bevy::prelude::*;

use super::view::{elite_property, leadership};
use crate::{
    content::Tone,
    engine::view::Knowledge,
    widgets::{FigureOf, Frame, Kit, colour, own_look},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, add_badges.in_set(Frame::Decorate));
}

fn add_badges(
    mut commands: Commands,
    kit: Res<Kit>,
    knowledge: Knowledge,
    figures: Query<(Entity, &FigureOf), Changed<FigureOf>>,
) {
    for (figure, &FigureOf(creature)) in &figures {
        let Some(foe) = knowledge.creatures.contact(creature).and_then(|it| it.foe) else {
            continue;
        };
        let (sprite, color) = match elite_property(&knowledge.content, foe) {
            Some(property) => ("marks/elite", colour(property.colour)),
            None if leadership(&knowledge, foe).is_some() => {
                ("marks/leader", kit.tone(Tone::Warning))
            }
            None => continue,
        };
        commands.entity(figure).with_child((
            Sprite {
                color,
                ..kit.atlas.sprite(own_look(sprite))
            },
            Transform::from_xyz(-2.0, 3.0, 0.6),
        ));
    }
}
