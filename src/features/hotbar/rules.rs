//! Moving things about on the hotbar. It is an action, so that it is saved as surely as a step.

use bevy::prelude::*;

use super::components::Hotbar;
use crate::{
    content::{Content, HOTBAR_PLACES},
    engine::{
        Acting, Action, AddRule, Character, Refusal, Shortcut, Stage, Stats, Statuses,
        Unidentified, ensure, on_action,
    },
    features::abilities::mundane,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::Arrange(..)), check)
        .add_rule(Stage::Perform, on_action!(Action::Arrange(..)), arrange);
}

/// The character's spells, and then their talents.
pub fn own_shortcuts(
    content: &Content,
    character: &Character,
    stats: &Stats,
    statuses: &Statuses,
) -> Vec<Shortcut> {
    let spells = stats.spells.iter().copied().map(Shortcut::Spell);
    spells
        .chain(mundane::talents(content, character, statuses).map(Shortcut::Talent))
        .collect()
}

fn check(
    mut acting: Acting,
    unidentified: Res<Unidentified>,
    content: Res<Content>,
    owners: Query<(&Character, &Stats, &Statuses)>,
) {
    if let Some((actor, Action::Arrange(place, shortcut))) = acting.get()
        && let Ok((character, stats, statuses)) = owners.get(actor)
    {
        let is_to_hand = |shortcut| match shortcut {
            Shortcut::Item(kind) => {
                content
                    .items
                    .get(kind)
                    .is_some_and(|it| it.usable.is_some())
                    && !unidentified.hides(kind)
            }
            _ => own_shortcuts(&content, character, stats, statuses).contains(&shortcut),
        };
        acting.require(ensure(
            (1..=HOTBAR_PLACES).contains(&place) && shortcut.is_none_or(is_to_hand),
            Refusal::CannotBeGranted,
        ));
    }
}

/// Whatever was in the place goes where the newcomer came from, or off the bar if that was not on it.
fn arrange(
    mut commands: Commands,
    acting: Acting,
    content: Res<Content>,
    owners: Query<(&Character, &Stats, &Statuses, Option<&Hotbar>)>,
) {
    if let Some((actor, Action::Arrange(place, shortcut))) = acting.get()
        && let Ok((character, stats, statuses, hotbar)) = owners.get(actor)
    {
        let mut hotbar = hotbar.cloned().unwrap_or_default();
        let (mut places, place) = (
            hotbar.filled(&own_shortcuts(&content, character, stats, statuses)),
            usize::from(place - 1),
        );
        match places.iter().position(|&it| it.is_some() && it == shortcut) {
            Some(from) => places.swap(from, place),
            None => hotbar
                .removed
                .extend(std::mem::replace(&mut places[place], shortcut)),
        }
        hotbar.removed.retain(|&it| Some(it) != shortcut);
        hotbar.arranged = places;
        commands.entity(actor).insert(hotbar);
    }
}
