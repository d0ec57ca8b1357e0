//! What a character has earned, and how they mean to spend it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Character, Clock};
use crate::content::{Content, Id, ItemDef, Skill, TalentDef};

/// Experience, in thousandths so that fractions are carried.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Experience {
    pub spent: i64,
    pub pool: i64,
}

impl Experience {
    pub fn total(self) -> i64 {
        self.spent + self.pool
    }
}

/// How the pool is spent.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Training {
    pub by_hand: bool,
    /// `None` until the player changes the background's plan.
    pub own_plan: Option<Vec<Skill>>,
}

impl Training {
    pub fn plan<'a>(&'a self, character: &Character, content: &'a Content) -> &'a [Skill] {
        self.own_plan
            .as_deref()
            .unwrap_or(&content[character.background].plan)
    }
}

/// Something that needs time between uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cooling {
    Talent(Id<TalentDef>),
    /// Devices of one kind share their recharge.
    Device(Id<ItemDef>),
}

/// The round on which each is ready again.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cooldowns(Vec<(Cooling, u64)>);

impl Cooldowns {
    pub fn turns_left(&self, what: Cooling, clock: &Clock) -> u64 {
        let entry = self.0.iter().find(|&&(cooling, _)| cooling == what);
        entry.map_or(0, |&(_, ready)| ready.saturating_sub(clock.round))
    }

    pub fn start(&mut self, what: Cooling, turns: i32, clock: &Clock) {
        self.0.retain(|&(_, ready)| ready > clock.round);
        self.0.push((what, clock.round + turns.max(1) as u64));
    }
}
