//! The numbers behind knacks, forms, sneaking, gear and Warders. `data/rules.ron` says what each one means.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Effect, Modifiers, Slot, StatusDef};
use crate::content::{
    Dice, Id,
    bounds::{amount, effect_list, percent, positive, rank, reach, within},
};

/// No item has a higher quality than this, whatever the rules say.
pub const MAX_QUALITY: i32 = 20;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnackRules {
    #[serde(deserialize_with = "rank")]
    pub levels_each: i32,
    #[serde(deserialize_with = "within::<_, 1, 9>")]
    pub offered: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormRules {
    #[serde(deserialize_with = "rank")]
    pub safe_from: i32,
    #[serde(deserialize_with = "percent")]
    pub risk_when_empty: i32,
    #[serde(deserialize_with = "effect_list")]
    pub overreach: Vec<Effect>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SneakingRules {
    #[serde(deserialize_with = "reach")]
    pub passes_within: i32,
    #[serde(deserialize_with = "reach")]
    pub clear_from: i32,
    #[serde(deserialize_with = "percent")]
    pub passing_share: i32,
    #[serde(deserialize_with = "percent")]
    pub pocket_chance: i32,
    #[serde(deserialize_with = "percent")]
    pub pocket_per_burglary: i32,
    #[serde(deserialize_with = "percent")]
    pub pocket_per_level: i32,
    #[serde(deserialize_with = "percent")]
    pub best_pocket: i32,
    #[serde(deserialize_with = "percent")]
    pub pocket_holds_item: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GearRules {
    pub per_quality: BTreeMap<Slot, Modifiers>,
    #[serde(deserialize_with = "within::<_, 0, MAX_QUALITY>")]
    pub best_quality: i32,
    pub quality: ChanceByDepth,
    pub property: ChanceByDepth,
    #[serde(deserialize_with = "percent")]
    pub drawbacks: i32,
    #[serde(deserialize_with = "percent")]
    pub angreal_drawbacks: i32,
    #[serde(deserialize_with = "within::<_, 0, MAX_QUALITY>")]
    pub quality_per_drawback: i32,
    #[serde(deserialize_with = "amount")]
    pub clings_for: i32,
    #[serde(deserialize_with = "percent")]
    pub price_per_quality: i32,
    #[serde(deserialize_with = "percent")]
    pub price_per_property: i32,
    pub artefacts: ArtefactRules,
    pub smith: SmithPrices,
}

/// A percent that rises on the way down.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChanceByDepth {
    #[serde(deserialize_with = "percent")]
    chance: i32,
    #[serde(deserialize_with = "percent")]
    per_depth: i32,
}

impl ChanceByDepth {
    pub fn at(self, depth: i32) -> i32 {
        self.chance + self.per_depth * depth
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArtefactRules {
    #[serde(deserialize_with = "positive")]
    pub one_in_floors: i32,
    #[serde(deserialize_with = "reach")]
    pub deeper: i32,
    #[serde(deserialize_with = "within::<_, 0, MAX_QUALITY>")]
    pub quality: i32,
    pub name_starts: Vec<String>,
    pub name_ends: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SmithPrices {
    #[serde(deserialize_with = "amount")]
    pub naming: i32,
    #[serde(deserialize_with = "amount")]
    pub improving: i32,
    #[serde(deserialize_with = "amount")]
    pub moving: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SelfRelianceRules {
    pub most: u8,
    pub each_gives: Modifiers,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WarderRules {
    #[serde(deserialize_with = "reach")]
    pub senses: i32,
    pub gives_you: Modifiers,
    pub gives_them: Modifiers,
    #[serde(deserialize_with = "percent")]
    pub death_takes: i32,
    pub grief: (Id<StatusDef>, Dice),
}
