//! Harder terms that a player can take at the start.

use serde::Deserialize;

use super::{Modifiers, Trigger};
use crate::content::bounds::{percent, rank};

/// An entry of `data/challenges.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChallengeDef {
    pub name: String,
    pub description: String,
    /// The percent that it adds to the run's score.
    #[serde(deserialize_with = "percent")]
    pub score: i32,
    /// These and the triggers are the player's.
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub hardships: Vec<Hardship>,
}

/// What a challenge changes about the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Hardship {
    NoHiring,
    NoTrade,
    /// A new floor's monsters are awake.
    NoSleepers,
    /// This percent of a new floor's ordinary monsters are elites.
    Elites(#[serde(deserialize_with = "percent")] i32),
    /// Wanderers come this many times as often.
    Wanderers(#[serde(deserialize_with = "rank")] i32),
}
