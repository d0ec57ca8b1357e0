//! The run as a whole: gold, time, the seal and the ending. `data/campaign.ron` explains each field.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Condition, ItemDef, Legend, MonsterDef, Skill, SpellDef};
use crate::content::{
    Dice, Id,
    bounds::{amount, percent, positive, rank, reach},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub gold: GoldRules,
    pub theft: TheftRules,
    pub time: TimeRules,
    pub mending: MendingRules,
    pub free_start: FreeStart,
    #[serde(deserialize_with = "reach")]
    pub future_from: i32,
    #[serde(deserialize_with = "rank")]
    pub truths_per_answer: i32,
    pub nemesis: NemesisRules,
    pub legend: Legend,
    pub epilogue: Vec<(Vec<Condition>, String)>,
}

/// One foe who comes looking for the player several times in a run.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NemesisRules {
    /// The seed picks one, for every visit.
    pub names: Vec<String>,
    /// A visit that is due begins on one turn in this many.
    #[serde(deserialize_with = "positive")]
    pub one_in: i32,
    pub visits: Vec<Visit>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visit {
    pub monster: Id<MonsterDef>,
    /// It is due from this depth on, until the next one is.
    #[serde(deserialize_with = "rank")]
    pub depth: i32,
    #[serde(default)]
    pub when: Vec<Condition>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoldRules {
    pub coin: Id<ItemDef>,
    #[serde(deserialize_with = "amount")]
    pub start: i32,
    pub pile: Dice,
    #[serde(deserialize_with = "percent")]
    pub pile_per_depth: i32,
    pub hire: Fee,
    pub cure: Fee,
    pub ease: Fee,
    #[serde(deserialize_with = "rank")]
    pub restock_after: i32,
    #[serde(deserialize_with = "rank")]
    pub lots: i32,
    pub trinket: Id<ItemDef>,
    #[serde(deserialize_with = "percent")]
    pub lost_on_revival: i32,
}

/// So much, and so much more for each of the character's levels.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Fee(
    #[serde(deserialize_with = "amount")] i32,
    #[serde(deserialize_with = "amount")] i32,
);

impl Fee {
    pub fn at_level(self, level: i32) -> i32 {
        self.0 + self.1 * level
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TheftRules {
    #[serde(deserialize_with = "percent")]
    pub chance: i32,
    #[serde(deserialize_with = "percent")]
    pub per_skill: i32,
    #[serde(deserialize_with = "percent")]
    pub per_rank: i32,
    #[serde(deserialize_with = "percent")]
    pub best: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeRules {
    #[serde(deserialize_with = "positive")]
    pub wanderer_one_in: i32,
    #[serde(deserialize_with = "rank")]
    pub most_wanderers: i32,
    #[serde(deserialize_with = "positive")]
    pub seal_weakens_every: i32,
    #[serde(deserialize_with = "percent")]
    pub hunters: i32,
    #[serde(deserialize_with = "amount")]
    pub warns_within: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MendingRules {
    #[serde(deserialize_with = "rank")]
    pub turns: i32,
    #[serde(deserialize_with = "reach")]
    pub per_weakening: i32,
    #[serde(deserialize_with = "rank")]
    pub breach_every: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FreeStart {
    #[serde(deserialize_with = "rank")]
    pub skills: i32,
    #[serde(deserialize_with = "rank")]
    pub level: i32,
    #[serde(deserialize_with = "percent")]
    pub intelligence: i32,
    #[serde(deserialize_with = "percent")]
    pub strength: i32,
    pub kits: BTreeMap<Skill, StartingGear>,
}

/// What choosing a skill brings with it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct StartingGear {
    pub spells: Vec<Id<SpellDef>>,
    pub items: Vec<(u8, Id<ItemDef>)>,
}
