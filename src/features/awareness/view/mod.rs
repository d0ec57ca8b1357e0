//! What can be told of a monster's mind.

pub mod hearing;
pub mod threats;
pub mod wording;

use bevy::prelude::*;

use super::components::Awareness;
use crate::{
    content::Hindrance,
    engine::{
        Duty, Route,
        view::{Foe, Visible},
    },
    features::awareness::components::Dormant,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

impl Visible for Awareness {}
impl Visible for Dormant {}

pub fn awareness_of(foe: Foe) -> Awareness {
    foe.get().copied().unwrap_or_default()
}

/// The one word that says most about a foe. It matches the colour of its bar.
pub fn state_of_mind(foe: Foe) -> &'static str {
    match awareness_of(foe) {
        Awareness::Asleep { .. } if foe.get::<Dormant>().is_some() => "at its grave",
        Awareness::Asleep { .. } => "asleep",
        _ if foe.is(Hindrance::Confused) => "confused",
        _ if foe.is(Hindrance::Stunned) => "stunned",
        _ if foe.is(Hindrance::Frightened) => "frightened",
        _ if foe.is(Hindrance::Paralysed) => "paralysed",
        Awareness::Unaware
            if let Some(route) = foe.get::<Route>()
                && foe.ally.is_none() =>
        {
            if route.is_a_post() {
                "on guard"
            } else {
                "patrolling"
            }
        }
        awareness => foe.ally.map_or(awareness.word(), |ally| match ally.duty {
            _ if !ally.is_companion() => "friendly",
            Duty::Follow => "following",
            Duty::Hold => "holding",
            Duty::KeepBack => "keeping back",
            Duty::Attack(_) => "attacking",
        }),
    }
}
