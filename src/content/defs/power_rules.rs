//! The tunable numbers for the One Power and those who keep company with it. `data/rules.ron` says
//! what each one means.

use serde::Deserialize;

use super::{Effect, Look, Modifiers, StatusDef};
use crate::content::{
    Dice, Id, Rgb,
    bounds::{amount, effect_list, percent, positive, rank, reach},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CapacityRules {
    #[serde(deserialize_with = "percent")]
    pub saidin_bonus: i32,
    #[serde(deserialize_with = "percent")]
    pub most_from_practice: i32,
    #[serde(deserialize_with = "positive")]
    pub mana_per_percent: i32,
    #[serde(deserialize_with = "percent")]
    pub kept_after_cure: i32,
    #[serde(deserialize_with = "positive")]
    pub dual_channeler_ceiling: i32,
    #[serde(deserialize_with = "positive")]
    pub dual_fighter_ceiling: i32,
    #[serde(deserialize_with = "positive")]
    pub learner_ceiling: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShieldRules {
    #[serde(deserialize_with = "percent")]
    pub even_break: i32,
    #[serde(deserialize_with = "percent")]
    pub break_per_point: i32,
    #[serde(deserialize_with = "reach")]
    pub held_weight: i32,
    #[serde(deserialize_with = "reach")]
    pub tied_weight: i32,
    #[serde(deserialize_with = "percent")]
    pub best_break: i32,
    #[serde(deserialize_with = "percent")]
    pub break_cost: i32,
    #[serde(deserialize_with = "percent")]
    pub against_a_holder: i32,
    #[serde(deserialize_with = "positive")]
    pub frays_after: i32,
    #[serde(deserialize_with = "positive")]
    pub stilling_turns: i32,
    #[serde(deserialize_with = "rank")]
    pub circle: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HealingRules {
    #[serde(deserialize_with = "percent")]
    pub same_sex_limit: i32,
    #[serde(deserialize_with = "positive")]
    pub power_per_point: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TravellingRules {
    #[serde(deserialize_with = "rank")]
    pub turns: i32,
    #[serde(deserialize_with = "percent")]
    pub stamina: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SparkRules {
    #[serde(deserialize_with = "percent")]
    pub danger_below: i32,
    #[serde(deserialize_with = "percent")]
    pub unbidden: i32,
    pub delays: Vec<u16>,
    pub sickness: Id<StatusDef>,
    pub sick_for: Dice,
    #[serde(deserialize_with = "percent")]
    pub deaths: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelicRules {
    pub guises: Vec<(String, Look)>,
    #[serde(deserialize_with = "reach")]
    pub study_mana: i32,
    #[serde(deserialize_with = "percent")]
    pub reveals: i32,
    #[serde(deserialize_with = "percent")]
    pub reveals_per_spirit: i32,
    #[serde(deserialize_with = "percent")]
    pub reveals_per_wizardry: i32,
    #[serde(deserialize_with = "percent")]
    pub goes_wrong: i32,
    #[serde(deserialize_with = "percent")]
    pub safer_per_wizardry: i32,
    #[serde(deserialize_with = "percent")]
    pub least_risk: i32,
    pub mishaps: Vec<Mishap>,
    #[serde(deserialize_with = "percent")]
    pub beaten_below: i32,
    #[serde(deserialize_with = "reach")]
    pub leash_length: i32,
    #[serde(deserialize_with = "percent")]
    pub defies: i32,
    #[serde(deserialize_with = "effect_list")]
    pub leash_pain: Vec<Effect>,
    #[serde(deserialize_with = "rank")]
    pub turns_to_obey: i32,
    #[serde(deserialize_with = "rank")]
    pub orders: i32,
    #[serde(deserialize_with = "percent")]
    pub ransom: i32,
    pub dream: DreamRules,
}

/// One way in which studying can go wrong.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mishap {
    #[serde(deserialize_with = "amount")]
    pub weight: i32,
    pub says: String,
    #[serde(deserialize_with = "effect_list")]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DreamRules {
    pub name: String,
    pub daylight: Rgb,
    pub nightmares: Dice,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CompanionRules {
    #[serde(deserialize_with = "reach")]
    pub strays: i32,
    #[serde(deserialize_with = "reach")]
    pub follows_from: i32,
    #[serde(deserialize_with = "percent")]
    pub heals_below: i32,
    pub every_three_levels: Modifiers,
    pub each_costs: Modifiers,
    #[serde(deserialize_with = "amount")]
    pub experience_share: i32,
    pub self_reliance: super::SelfRelianceRules,
    pub warder: super::WarderRules,
}

/// What content may not hold. Each can be turned off.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bans {
    pub self_healing: bool,
    pub levitation: bool,
    pub mana_potions: bool,
}

impl CompanionRules {
    /// What is left of some experience once so many companions have had their shares.
    pub fn after_shares(&self, whole: i64, companions: i32) -> i64 {
        whole * 100 / i64::from(100 + self.experience_share * companions)
    }
}
