//! How a character came by the Power, and what it has done to them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{Sense, Skill, SkillLevels, Standing, TaintRules};

/// What a character's first skills make them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Calling {
    /// Magic, and no weapon.
    #[default]
    Spark,
    /// Both, with magic in the lead.
    DualChanneler,
    DualFighter,
    /// No magic at all.
    Mundane,
}

impl Calling {
    pub fn of(skills: &SkillLevels) -> Self {
        match (
            skills.total(Skill::is_magic),
            skills.total(Skill::is_weapon),
        ) {
            (0, _) => Self::Mundane,
            (_, 0) => Self::Spark,
            (magic, weapons) if magic > weapons => Self::DualChanneler,
            _ => Self::DualFighter,
        }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Schooling {
    pub standing: Standing,
    pub calling: Calling,
    /// How many sicknesses untrained channeling has brought on.
    pub sicknesses: usize,
    /// The rounds until the latest of them comes.
    pub sickens_in: Option<i32>,
    /// Gave up weapon training in order to learn.
    pub forsworn: bool,
}

/// What has raised or lowered a character's capacity for good.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CapacityChanges {
    /// The mana spent on foes.
    pub practice: i32,
    /// The percent that cures of burnout have left.
    pub kept: i32,
    /// Only those born with the spark have none.
    pub ceiling: Option<i32>,
}

impl Default for CapacityChanges {
    fn default() -> Self {
        Self {
            practice: 0,
            kept: 100,
            ceiling: None,
        }
    }
}

/// The taint that saidin has left, in thousandths of a pool spent.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Taint(pub i32);

/// Each stage brings those before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TaintStage {
    Clean,
    Nausea,
    Phantoms,
    Madness,
}

impl Taint {
    pub const POOL: i32 = 1_000;
    const STAGES: [TaintStage; 4] = [
        TaintStage::Clean,
        TaintStage::Nausea,
        TaintStage::Phantoms,
        TaintStage::Madness,
    ];

    pub fn per_stage(rules: &TaintRules) -> i32 {
        rules.pools_per_stage * Self::POOL
    }

    pub fn stage(self, rules: &TaintRules) -> TaintStage {
        Self::STAGES[(self.0 / Self::per_stage(rules)).clamp(0, 3) as usize]
    }

    /// It stops short of a stage past the last, so that easing always leaves that.
    pub fn shift(&mut self, amount: i32, rules: &TaintRules) {
        self.0 = self
            .0
            .saturating_add(amount)
            .clamp(0, Self::STAGES.len() as i32 * Self::per_stage(rules) - 1);
    }
}

/// A sound or a shape that is not there. Detection reports it as it would a monster.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(super::Perceived)]
pub struct Phantom {
    pub sense: Sense,
    pub rounds: i32,
}
