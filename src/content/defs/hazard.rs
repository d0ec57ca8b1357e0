//! Dangers that lie on a cell: clouds, traps and hostile ground.

use serde::Deserialize;

use super::{Effect, Element, Look};
use crate::content::bounds::{effect_list, percent, rank, reach};

/// An entry of `data/clouds.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CloudDef {
    /// "a cloud of venom".
    pub name: String,
    pub look: Look,
    /// What it does each turn to whoever is in it.
    #[serde(deserialize_with = "effect_list")]
    pub effects: Vec<Effect>,
    /// It stops sight, but not light, warmth or missiles.
    #[serde(default)]
    pub hides: bool,
    #[serde(default)]
    pub gas: Option<Gas>,
    #[serde(default)]
    pub explodes: Option<Explosion>,
}

/// Makes a cloud's turns a volume, which flows to wherever there is less.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gas {
    /// The percent chance each turn that a cell loses one of its volume.
    #[serde(deserialize_with = "rank")]
    pub thins: i32,
}

/// What a whole bank of cloud does at once, and is gone, when an element touches any of it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Explosion {
    pub by: Element,
    pub look: Look,
    #[serde(deserialize_with = "effect_list")]
    pub effects: Vec<Effect>,
}

/// An entry of `data/traps.ron`: something that the player sets, and a walking monster springs.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrapDef {
    pub name: String,
    pub look: Look,
    #[serde(deserialize_with = "effect_list")]
    pub effects: Vec<Effect>,
}

/// What makes a terrain hostile to those who do not fly.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    pub kind: HazardKind,
    /// What it does on each turn spent in it, or on falling into it.
    #[serde(deserialize_with = "effect_list")]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum HazardKind {
    /// Swimmers are at home in it.
    Water,
    /// So are those whom fire cannot harm.
    Lava,
    /// As lava, but things can lie in it, and only scrolls are lost.
    Fire,
    /// Whoever steps here falls.
    Chasm,
}

/// `data/rules.ron` says what each of these means.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundRules {
    #[serde(deserialize_with = "reach")]
    pub conducts: i32,
    #[serde(deserialize_with = "percent")]
    pub conducted: i32,
}
