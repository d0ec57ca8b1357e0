//! The badge that shows a monster's state of mind.

use bevy::prelude::*;

use super::{components::Awareness, view::awareness_of};
use crate::{
    content::{Hindrance, Tone},
    engine::view::{Foe, KnownCreatures},
    widgets::{FigureOf, Frame, Kit, figure_badge},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, add_badges.in_set(Frame::Decorate));
}

fn add_badges(
    mut commands: Commands,
    kit: Res<Kit>,
    creatures: KnownCreatures,
    figures: Query<(Entity, &FigureOf), Changed<FigureOf>>,
) {
    for (figure, &FigureOf(creature)) in &figures {
        let foe = creatures
            .contact(creature)
            .and_then(|it| it.foe)
            .filter(|it| !it.is_resident());
        if let Some((sprite, tone)) = foe.and_then(badge_of) {
            commands
                .entity(figure)
                .with_child(figure_badge(&kit, sprite, tone));
        }
    }
}

fn badge_of(foe: Foe) -> Option<(&'static str, Tone)> {
    Some(match awareness_of(foe) {
        Awareness::Asleep { .. } => ("marks/asleep", Tone::Source),
        _ if foe.is(Hindrance::Confused) => ("marks/confused", Tone::Warning),
        _ if foe.is(Hindrance::Stunned) => ("marks/stunned", Tone::Source),
        _ if foe.is(Hindrance::Paralysed) => ("marks/paralysed", Tone::Warning),
        _ if foe.is(Hindrance::Blind) => ("marks/blind", Tone::Warning),
        Awareness::Fleeing { .. } => ("marks/frightened", Tone::Source),
        Awareness::Hunting { .. } => ("marks/hunting", Tone::Danger),
        Awareness::Searching { .. } => ("marks/searching", Tone::Warning),
        _ if foe.ally.is_some() => ("marks/friend", Tone::Good),
        Awareness::Unaware => return None,
    })
}
