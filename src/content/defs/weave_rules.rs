//! The tunable numbers for drawing deep, and for weaves that are gathered, tied off or shared.
//! `data/rules.ron` says what each one means.

use serde::Deserialize;

use super::{Effect, ItemDef, Modifiers, StatusDef};
use crate::content::{
    Dice, Id,
    bounds::{amount, effect_list, percent, positive, rank, reach, within},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DrawRules {
    #[serde(deserialize_with = "within::<_, 100, 1000>")]
    pub strength: i32,
    #[serde(deserialize_with = "reach")]
    pub range: i32,
    #[serde(deserialize_with = "within::<_, 0, 5>")]
    pub radius: i32,
    #[serde(deserialize_with = "percent")]
    pub accuracy: i32,
    #[serde(deserialize_with = "percent")]
    pub chance: i32,
    #[serde(deserialize_with = "percent")]
    pub steadies: i32,
    #[serde(deserialize_with = "percent")]
    pub risk: i32,
    #[serde(deserialize_with = "percent")]
    pub risk_when_empty: i32,
    #[serde(deserialize_with = "amount")]
    pub taint: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DrawingRules {
    pub deep: DrawRules,
    pub limit: DrawRules,
    #[serde(deserialize_with = "percent")]
    pub buffered: i32,
    #[serde(deserialize_with = "effect_list")]
    pub backlash: Vec<Effect>,
    #[serde(deserialize_with = "percent")]
    pub capacity_per_strain: i32,
    #[serde(deserialize_with = "percent")]
    pub foes_dare: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WearRules {
    #[serde(deserialize_with = "percent")]
    pub share: i32,
    #[serde(deserialize_with = "percent")]
    pub least: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BurnoutRules {
    pub remedy: Id<ItemDef>,
    pub guards: Dice,
    #[serde(deserialize_with = "reach")]
    pub guards_from: i32,
    pub every_three_spellcasting: Modifiers,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GatheringRules {
    #[serde(deserialize_with = "rank")]
    pub from_level: i32,
    #[serde(deserialize_with = "positive")]
    pub strength: i32,
    #[serde(deserialize_with = "reach")]
    pub cut_mana: i32,
    #[serde(deserialize_with = "percent")]
    pub cut: i32,
    #[serde(deserialize_with = "percent")]
    pub cut_per_spellcasting: i32,
    #[serde(deserialize_with = "percent")]
    pub cut_per_spirit: i32,
    #[serde(deserialize_with = "percent")]
    pub cut_per_level: i32,
    #[serde(deserialize_with = "percent")]
    pub cut_same_half: i32,
    #[serde(deserialize_with = "percent")]
    pub worst_cut: i32,
    #[serde(deserialize_with = "percent")]
    pub best_cut: i32,
    #[serde(deserialize_with = "effect_list")]
    pub snaps_back: Vec<Effect>,
    #[serde(deserialize_with = "rank")]
    pub watchings: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WardRules {
    #[serde(deserialize_with = "rank")]
    pub most: i32,
    #[serde(deserialize_with = "positive")]
    pub frays_after: i32,
    #[serde(deserialize_with = "percent")]
    pub foes_lay: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CircleRules {
    #[serde(deserialize_with = "reach")]
    pub reach: i32,
    #[serde(deserialize_with = "percent")]
    pub strength_each: i32,
    #[serde(deserialize_with = "amount")]
    pub most_strength: i32,
    #[serde(deserialize_with = "percent")]
    pub buffer: i32,
    pub shock: (Id<StatusDef>, Dice),
}
