//! What a character has done, and their gold.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{
    FactionDef, Id, ItemDef, Labelled, MonsterDef, QuestDef, TerrainDef, TopicDef, WorldDef,
};

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Journal {
    pub quests: BTreeMap<Id<QuestDef>, QuestStage>,
    pub said: BTreeSet<Id<TopicDef>>,
    pub slain: BTreeSet<Id<MonsterDef>>,
    pub entered: BTreeSet<Id<WorldDef>>,
    pub passed: BTreeSet<Id<WorldDef>>,
    pub truths: Vec<Truth>,
    pub outlawed_by: BTreeSet<Id<FactionDef>>,
    /// How many of each thing were gifts or have been paid for, which no faction claims.
    pub entitled_to: BTreeMap<Id<ItemDef>, i32>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub notes: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestStage {
    /// Its goals are met, and someone waits to hear so.
    Ready,
    Underway,
    Done,
}

/// Something true of a floor not yet seen, and that floor's depth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Truth {
    Lies(Id<ItemDef>, i32),
    Waits(Id<MonsterDef>, i32),
    Stands(Id<TerrainDef>, i32),
}

/// Gold.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Purse(pub i32);

impl Purse {
    /// A hundred times this still fits in an `i32`.
    pub const MOST: i32 = 10_000_000;

    pub fn gain(&mut self, amount: i32) {
        self.0 = self.0.saturating_add(amount).min(Self::MOST);
    }

    /// Gives up a percent of it, and returns how much that was.
    pub fn forfeit(&mut self, percent: i32) -> i32 {
        let lost = (i64::from(self.0) * i64::from(percent.min(100)) / 100) as i32;
        self.0 -= lost;
        lost
    }
}

impl Labelled for QuestStage {
    const GROUP: &str = "quest_stage";
}
