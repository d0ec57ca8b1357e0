//! What can be told of a monster's mind.

pub mod hearing;
pub mod threats;
pub mod wording;

use bevy::prelude::*;

use super::components::Awareness;
use crate::{
    content::{Hindrance, text},
    engine::{
        Duty, Route,
        view::{Foe, Visible},
    },
    features::awareness::components::{AtPeace, Dormant},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

impl Visible for Awareness {}
impl Visible for Dormant {}
impl Visible for AtPeace {}

/// Whether it is leaving the character alone by choice.
pub fn is_at_peace(foe: Foe) -> bool {
    foe.get::<AtPeace>().is_some() && awareness_of(foe).is_unroused()
}

pub fn awareness_of(foe: Foe) -> Awareness {
    foe.get().copied().unwrap_or_default()
}

/// The one word that says most about a foe. It matches the colour of its bar.
pub fn state_of_mind(foe: Foe) -> &'static str {
    match awareness_of(foe) {
        Awareness::Asleep { .. } if foe.get::<Dormant>().is_some() => {
            text!(foe, "awareness.at_its_grave")
        }
        Awareness::Asleep { .. } => text!(foe, "awareness.asleep"),
        _ if foe.is(Hindrance::Confused) => text!(foe, "awareness.confused"),
        _ if foe.is(Hindrance::Stunned) => text!(foe, "awareness.stunned"),
        _ if foe.is(Hindrance::Frightened) => text!(foe, "awareness.frightened"),
        _ if foe.is(Hindrance::Paralysed) => text!(foe, "awareness.paralysed"),
        _ if is_at_peace(foe) => text!(foe, "awareness.at_peace"),
        Awareness::Unaware
            if let Some(route) = foe.get::<Route>()
                && foe.ally.is_none() =>
        {
            if route.is_a_post() {
                text!(foe, "awareness.on_guard")
            } else {
                text!(foe, "awareness.patrolling")
            }
        }
        awareness => foe
            .ally
            .map_or(word_for(foe, awareness), |ally| match ally.duty {
                _ if !ally.is_companion() => text!(foe, "awareness.friendly"),
                Duty::Follow => text!(foe, "awareness.following"),
                Duty::Hold => text!(foe, "awareness.holding"),
                Duty::KeepBack => text!(foe, "awareness.keeping_back"),
                Duty::Attack(_) => text!(foe, "awareness.attacking"),
            }),
    }
}

pub fn word_for(foe: Foe, awareness: Awareness) -> &'static str {
    match awareness {
        Awareness::Asleep { .. } => text!(foe, "awareness.asleep"),
        Awareness::Unaware => text!(foe, "awareness.unaware"),
        Awareness::Searching { .. } => text!(foe, "awareness.searching"),
        Awareness::Hunting { .. } => text!(foe, "awareness.hunting"),
        Awareness::Fleeing { .. } => text!(foe, "awareness.fleeing"),
    }
}
