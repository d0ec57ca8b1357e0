//! The marks of the senses, on the map.

use bevy::{math::Vec2, prelude::*};

use crate::{
    content::{Look, Sense, Tone},
    engine::view::KnownCreatures,
    widgets::{CELL, FigureOf, Frame, Glow, Kit, own_look},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, credit_senses.in_set(Frame::Decorate));
}

/// The anonymous mark of a monster that is only partly perceived.
pub fn mark_of(sense: Sense) -> (Look, Tone) {
    let (name, tone) = match sense {
        Sense::Hearing => ("marks/heard", Tone::Plain),
        Sense::Infravision => ("marks/warmth", Tone::Danger),
        Sense::Light => ("marks/glimpse", Tone::Faint),
        Sense::Perception => ("marks/glimpse", Tone::Warning),
        Sense::Telepathy => ("marks/mind", Tone::Source),
        Sense::Spell => ("marks/magic", Tone::Source),
        Sense::Device => ("marks/device", Tone::Ghostly),
        Sense::Talent => ("marks/talent", Tone::Warning),
        Sense::NatureLore => ("marks/beast", Tone::Good),
        Sense::HolyAlliance => ("marks/demon", Tone::Danger),
        Sense::BloodDominion => ("marks/undead", Tone::Ghostly),
        Sense::Bond => ("marks/friend", Tone::Good),
        Sense::Weave => ("marks/weave", Tone::Danger),
        Sense::Tracks => ("marks/tracks", Tone::Warning),
        Sense::Wizardry => ("marks/caster", Tone::Source),
    };
    (own_look(name), tone)
}

/// A monster that light did not find wears the mark of the sense that did.
fn credit_senses(
    mut commands: Commands,
    kit: Res<Kit>,
    glow: Res<Glow>,
    creatures: KnownCreatures,
    figures: Query<(Entity, &FigureOf), Changed<FigureOf>>,
) {
    for (figure, &FigureOf(creature)) in &figures {
        let sense = creatures.contact(creature).map(|it| it.sense);
        if let Some((look, tone)) = sense
            .filter(|it| !matches!(it, Sense::Light | Sense::Bond))
            .map(mark_of)
        {
            let (size, at) = (Vec2::splat(CELL / 2.0), Transform::from_xyz(-5.0, 5.0, 0.7));
            let shade = (
                glow.sprite(Color::BLACK, 2.0 * size),
                at.with_translation(at.translation - Vec3::Z * 0.05),
            );
            let mark = Sprite {
                color: kit.tone(tone),
                custom_size: Some(size),
                ..kit.atlas.sprite(look)
            };
            commands
                .entity(figure)
                .with_child(shade)
                .with_child((mark, at));
        }
    }
}
