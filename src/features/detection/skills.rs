//! The senses that skills give.

use bevy::prelude::*;

use crate::{
    content::{DetectionRules, Sense, Skill, SkillLevels, Trait},
    engine::Stats,
};

/// Whom a skill finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quarry {
    Kind(Trait),
    /// Whatever has a spell to cast, with the Source or without.
    Casters,
}

impl Quarry {
    pub(super) fn includes(self, monster: &Stats) -> bool {
        match self {
            Self::Kind(wanted) => monster.has(wanted),
            Self::Casters => monster.casts,
        }
    }
}

/// It works through walls, and not while confused.
#[derive(Clone, Copy, Debug)]
pub struct SkillSense {
    pub skill: Skill,
    pub sense: Sense,
    pub finds: Quarry,
    /// How many cells away it tells where a monster is, and what it is.
    pub range: i32,
    pub full_range: i32,
}

pub fn skill_senses(
    rules: &DetectionRules,
    skills: &SkillLevels,
    in_guild: bool,
) -> Vec<SkillSense> {
    let bonus = if in_guild {
        skills.get(Skill::Burglary) / rules.burglary_per_cell
    } else {
        0
    };
    let sense = |(skill, sense, finds, from): (Skill, Sense, Quarry, i32)| {
        let levels = skills.get(skill) + 1 - from;
        let range = rules.lore_range + levels * rules.lore_range_per_level / 100 + bonus;
        let full_range = if from == 1 && levels >= rules.keen_skill {
            range / 2
        } else {
            0
        };
        (levels > 0).then_some(SkillSense {
            skill,
            sense,
            finds,
            range,
            full_range,
        })
    };
    [
        (
            Skill::NatureLore,
            Sense::NatureLore,
            Quarry::Kind(Trait::Animal),
            1,
        ),
        (
            Skill::HolyAlliance,
            Sense::HolyAlliance,
            Quarry::Kind(Trait::Demon),
            1,
        ),
        (
            Skill::BloodDominion,
            Sense::BloodDominion,
            Quarry::Kind(Trait::Undead),
            1,
        ),
        (
            Skill::HolyAlliance,
            Sense::HolyAlliance,
            Quarry::Kind(Trait::Evil),
            rules.high_skill,
        ),
        (
            Skill::Wizardry,
            Sense::Wizardry,
            Quarry::Casters,
            rules.high_skill,
        ),
    ]
    .into_iter()
    .filter_map(sense)
    .collect()
}
