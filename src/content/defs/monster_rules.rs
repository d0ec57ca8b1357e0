//! The tunable numbers for monsters, doors and memory. `data/rules.ron` says what each one means.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Effect, Element};
use crate::content::{
    Rgb,
    bounds::{amount, effect_list, percent, rank, reach, within},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterRules {
    #[serde(deserialize_with = "percent")]
    pub dodge: i32,
    #[serde(deserialize_with = "percent")]
    pub dodge_stunned: i32,
    #[serde(deserialize_with = "percent")]
    pub breath_share: i32,
    #[serde(deserialize_with = "rank")]
    pub breath_focus: i32,
    #[serde(deserialize_with = "rank")]
    pub powerful_focus: i32,
    #[serde(deserialize_with = "percent")]
    pub archer_shoots: i32,
    pub ordinary: Judgement,
    pub skilled: Judgement,
    #[serde(deserialize_with = "rank")]
    pub breeds_one_in: i32,
    #[serde(deserialize_with = "within::<_, 0, 500>")]
    pub births_per_floor: i32,
    #[serde(deserialize_with = "reach")]
    pub summons_each: i32,
    #[serde(deserialize_with = "within::<_, 0, 500>")]
    pub summons_per_floor: i32,
    #[serde(deserialize_with = "reach")]
    pub pack_call: i32,
    pub morgul: BTreeMap<Element, Vec<Effect>>,
    #[serde(deserialize_with = "effect_list")]
    pub udun: Vec<Effect>,
    pub hues: BTreeMap<Element, Rgb>,
}

/// When a monster does what, and what it thinks its powers are worth.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TacticsRules {
    #[serde(deserialize_with = "percent")]
    pub hurt_below: i32,
    #[serde(deserialize_with = "percent")]
    pub desperate_below: i32,
    #[serde(deserialize_with = "amount")]
    pub slight: i32,
    #[serde(deserialize_with = "amount")]
    pub useful: i32,
    #[serde(deserialize_with = "amount")]
    pub pressing: i32,
    #[serde(deserialize_with = "amount")]
    pub vital: i32,
    #[serde(deserialize_with = "reach")]
    pub flanks_within: i32,
    #[serde(deserialize_with = "rank")]
    pub backs_off_one_in: i32,
    #[serde(deserialize_with = "rank")]
    pub strays_one_in: i32,
    #[serde(deserialize_with = "rank")]
    pub wanders_one_in: i32,
    #[serde(deserialize_with = "rank")]
    pub braves_one_in: i32,
}

/// How far a monster strays from the best of its powers.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judgement {
    #[serde(deserialize_with = "percent")]
    pub whim: i32,
    #[serde(deserialize_with = "percent")]
    pub error: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorRules {
    #[serde(deserialize_with = "percent")]
    pub pick: i32,
    #[serde(deserialize_with = "percent")]
    pub pick_per_level: i32,
    #[serde(deserialize_with = "percent")]
    pub pick_per_burglary: i32,
    #[serde(deserialize_with = "percent")]
    pub bash: i32,
    #[serde(deserialize_with = "percent")]
    pub bash_per_level: i32,
    #[serde(deserialize_with = "amount")]
    pub bash_noise: i32,
    #[serde(deserialize_with = "percent")]
    pub shoves_through: i32,
    #[serde(deserialize_with = "rank")]
    pub burglary_per_lock: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MemoryRules {
    #[serde(deserialize_with = "rank")]
    pub kills: i32,
    #[serde(deserialize_with = "rank")]
    pub attacks: i32,
    #[serde(deserialize_with = "rank")]
    pub blows: i32,
    #[serde(deserialize_with = "rank")]
    pub wakings: i32,
    #[serde(deserialize_with = "rank")]
    pub casts: i32,
    #[serde(deserialize_with = "percent")]
    pub haste_per_skill: i32,
}
