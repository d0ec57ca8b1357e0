//! What hunts through a region and cannot be fought.

use serde::Deserialize;

use super::{CloudDef, Words};
use crate::content::{
    Id,
    bounds::{amount, percent, positive, within},
};

/// A cloud that rises once it has been stirred enough, hunts for a time, and goes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pursuer {
    pub name: String,
    pub cloud: Id<CloudDef>,
    #[serde(deserialize_with = "within::<_, 0, 5>")]
    pub radius: i32,
    #[serde(deserialize_with = "positive")]
    pub rouses_at: i32,
    /// How much it is stirred by each turn, by a turn with an uncovered light, by a turn of
    /// holding the Source, and by each point of mana spent.
    #[serde(default, deserialize_with = "amount")]
    pub each_turn: i32,
    #[serde(default, deserialize_with = "amount")]
    pub light: i32,
    #[serde(default, deserialize_with = "amount")]
    pub holding: i32,
    #[serde(default, deserialize_with = "amount")]
    pub per_mana: i32,
    /// How much it settles on a turn in which nothing stirs it.
    #[serde(default, deserialize_with = "amount")]
    pub calms: i32,
    /// The percent of turns on which it moves.
    #[serde(deserialize_with = "percent")]
    pub pace: i32,
    /// The turns that a hunt lasts. One in which nothing stirs it counts double.
    #[serde(deserialize_with = "positive")]
    pub stays: i32,
    pub hunts: Prey,
    /// What the log says as a hunt begins, and as it ends.
    pub rises: Words,
    pub leaves: Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Prey {
    Player,
    /// Whichever creature is nearest, on either side.
    Nearest,
}
