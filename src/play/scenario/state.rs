//! The state that a scenario can start the player or a creature in.

use serde::Deserialize;

use crate::content::{Id, StatusDef};

/// Points that need no holder and never lapse.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ShieldSpec {
    pub held: u8,
    pub tied: u8,
}

impl ShieldSpec {
    pub fn points(self) -> i32 {
        i32::from(self.held) + i32::from(self.tied)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum StartingState {
    /// Hired by the player.
    Companion,
    /// With a full pool of mana, if it channels.
    Holding,
    /// That, and it holds a point of shield on the player.
    Shielding,
    BurntOut,
    Asleep,
    Hunting,
    Confused,
    Stunned,
    Frightened,
    /// Any entry of `data/statuses.ron`.
    Status(Id<StatusDef>),
}
