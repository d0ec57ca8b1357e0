//! What can be told of a monster's mind.

pub mod hearing;
pub mod threats;
pub mod wording;

use bevy::prelude::*;

use super::components::Awareness;
use crate::{
    content::Hindrance,
    engine::{
        Duty,
        view::{Foe, Visible},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

impl Visible for Awareness {}

pub fn awareness_of(foe: Foe) -> Awareness {
    foe.get().copied().unwrap_or_default()
}

/// The one word that says most about a foe. It matches the colour of its bar.
pub fn state_of_mind(foe: Foe) -> &'static str {
    match awareness_of(foe) {
        Awareness::Asleep { .. } => "asleep",
        _ if foe.is(Hindrance::Confused) => "confused",
        _ if foe.is(Hindrance::Stunned) => "stunned",
        _ if foe.is(Hindrance::Frightened) => "frightened",
        _ if foe.is(Hindrance::Paralysed) => "paralysed",
        awareness => foe.ally.map_or(awareness.word(), |ally| match ally.duty {
            _ if !ally.is_companion() => "friendly",
            Duty::Follow => "following",
            Duty::Hold => "holding",
            Duty::KeepBack => "keeping back",
            Duty::Attack(_) => "attacking",
        }),
    }
}
