//! Dangers that lie on a cell: clouds, traps and hostile ground.

use serde::Deserialize;

use super::{Effect, Look};
use crate::content::bounds::few;

/// An entry of `data/clouds.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CloudDef {
    /// "a cloud of venom".
    pub name: String,
    pub look: Look,
    /// What it does each turn to whoever is in it.
    #[serde(deserialize_with = "few")]
    pub effects: Vec<Effect>,
}

/// An entry of `data/traps.ron`: something that the player sets, and a walking monster springs.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrapDef {
    pub name: String,
    pub look: Look,
    #[serde(deserialize_with = "few")]
    pub effects: Vec<Effect>,
}

/// What makes a terrain hostile to those who do not fly.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    pub kind: HazardKind,
    /// What it does on each turn spent in it, or on falling into it.
    #[serde(deserialize_with = "few")]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum HazardKind {
    /// Swimmers are at home in it.
    Water,
    /// So are those whom fire cannot harm.
    Lava,
    /// Whoever steps here falls.
    Chasm,
}
