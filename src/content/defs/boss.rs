//! What makes a monster a boss, and what holds a pack together.

use serde::Deserialize;

use super::{Modifiers, MonsterDef, PowerDef, StatusDef, Trait};
use crate::content::{
    Content, Dice, Id,
    bounds::{percent, positive, rank, reach},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    pub phases: Vec<PhaseDef>,
    /// What recall says once the player has slain it, died to it or probed it.
    pub weakness: String,
}

/// A part of a boss's fight. What it adds stays for the later ones.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhaseDef {
    pub name: String,
    /// It begins below this percent of health. The first begins with the fight.
    #[serde(default = "super::common::certain", deserialize_with = "rank")]
    pub below: i32,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub powers: Vec<Id<PowerDef>>,
}

/// `data/rules.ron` says what each field means.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackRules {
    #[serde(deserialize_with = "reach")]
    pub reach: i32,
    #[serde(deserialize_with = "percent")]
    pub breaks: i32,
    #[serde(deserialize_with = "percent")]
    pub steadied_by_each: i32,
    pub rout: (Id<StatusDef>, Dice),
    pub broken_link: (Id<StatusDef>, Dice),
    #[serde(deserialize_with = "positive")]
    pub turns_per_leg: i32,
    #[serde(deserialize_with = "positive")]
    pub elite_one_in: i32,
    pub elites: Vec<Id<StatusDef>>,
    pub every_elite: Modifiers,
}

impl MonsterDef {
    pub fn keeps_a_post(&self) -> bool {
        self.is(Trait::Guards) || self.boss.is_some()
    }

    pub fn phases(&self) -> &[PhaseDef] {
        self.boss.as_ref().map_or(&[], |it| &it.phases)
    }

    /// Its own powers and then those of each phase, in the order in which it comes to have them.
    pub fn all_powers(&self) -> impl Iterator<Item = Id<PowerDef>> {
        self.powers
            .iter()
            .chain(self.phases().iter().flat_map(|it| &it.powers))
            .copied()
    }
}

impl Content {
    /// Whether it has phases, or holds a region.
    pub(crate) fn is_boss(&self, kind: Id<MonsterDef>) -> bool {
        self[kind].boss.is_some() || self.regions.values().any(|it| it.boss == Some(kind))
    }
}
