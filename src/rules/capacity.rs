//! How much of the Power a creature can hold.

use crate::{
    content::{CapacityRules, Sex, Stat},
    model::{CapacityChanges, Stats},
};

/// The percent that casting at foes has added.
pub fn from_practice(rules: &CapacityRules, prowess: CapacityChanges) -> i32 {
    (prowess.practice / rules.mana_per_percent).min(rules.most_from_practice)
}

/// A creature's own strength, and then what an angreal makes of it.
pub fn capacity(rules: &CapacityRules, plain: i32, stats: &Stats, prowess: CapacityChanges) -> i32 {
    let mut own = plain * (100 + from_practice(rules, prowess)) / 100;
    if stats.sex == Some(Sex::Male) {
        own += (own * rules.saidin_bonus + 99) / 100;
    }
    let own = own.min(prowess.ceiling.unwrap_or(own)) * prowess.kept.clamp(0, 100) / 100;
    (own * (100 + stats[Stat::CapacityPercent].clamp(-99, 1_000)) / 100).max(1)
}
