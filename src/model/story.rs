//! What a character has done, owns and belongs to.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{FloorId, Item};
use crate::{
    content::{FactionDef, Id, ItemDef, MonsterDef, QuestDef, TerrainDef, TopicDef, WorldDef},
    grid::Cell,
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

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Membership {
    pub faction: Id<FactionDef>,
    /// Counted from 0, which is a pupil's.
    pub rank: usize,
    /// The round on which the member was last in the town.
    pub reported_on: u64,
    /// How many of each object of power the faction knows the member to have taken.
    pub owed: BTreeMap<Id<ItemDef>, i32>,
}

/// What a shopkeeper has for sale.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Stock {
    /// The deepest floor that had been reached when it was laid in.
    pub depth: i32,
    pub wares: Vec<Ware>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ware {
    /// What one purchase brings, and how many purchases are left.
    pub lot: Item,
    pub left: i32,
    pub price: i32,
    /// The keeper takes it for a trinket, and so must the buyer.
    pub is_trinket: bool,
    /// The player sold it here, and can have it back as it was, for what they were paid.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_sold: bool,
}

/// The player is in another world, and came into it from here.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Abroad(pub FloorId, pub Cell);
