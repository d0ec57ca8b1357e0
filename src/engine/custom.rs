//! The actions and events that another crate adds to the game's own, and the dice that it rolls.

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::RngExt;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Action, Chance, EventKind, PlayRng};
use crate::content::{Id, Tone};

/// The name of an action that a plugin adds, as replays and scenarios write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct ActionName(pub(crate) &'static str);

impl<'de> Deserialize<'de> for ActionName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Id::<Self>::read_unchecked(from).map(|id| Self(id.as_str()))
    }
}

impl Action {
    /// A plugin's own action. It takes one turn unless a rule says otherwise, and is refused if no
    /// rule carries it out.
    pub const fn custom(name: &'static str) -> Self {
        Self::Custom(ActionName(name))
    }
}

/// A kind of event that a plugin adds. It carries its own message, so it cannot go unworded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CustomEvent {
    pub(crate) name: &'static str,
    pub(crate) tone: Tone,
    pub(crate) message: &'static str,
}

impl CustomEvent {
    /// Reports count it as `custom.NAME`. The message is a template like those of
    /// `data/messages.ron`, with `{actor}` and `{amount}`, and is said if the player perceives the subject.
    pub const fn new(name: &'static str, tone: Tone, message: &'static str) -> Self {
        Self {
            name,
            tone,
            message,
        }
    }

    /// One such event, with this number for the message's `{amount}`.
    pub const fn with_amount(self, amount: i32) -> EventKind {
        EventKind::Custom(self, amount)
    }
}

impl From<CustomEvent> for EventKind {
    fn from(event: CustomEvent) -> Self {
        event.with_amount(0)
    }
}

/// The run's own dice. They are saved with it, so a rule that rolls them replays truly.
#[derive(SystemParam)]
pub struct RunDice<'w> {
    rng: ResMut<'w, PlayRng>,
}

impl RunDice<'_> {
    /// True this many times in a hundred.
    pub fn percent(&mut self, chance: i32) -> bool {
        Chance::percent(chance).roll(&mut self.rng.0)
    }

    /// A number from 1 to `sides`, each as likely. With fewer than one side it is 1.
    pub fn roll(&mut self, sides: i32) -> i32 {
        self.rng.0.random_range(1..=sides.max(1))
    }
}
