//! How much of the Power a creature can hold.

use super::components::CapacityChanges;
use crate::{
    content::{CapacityRules, Content, Sex, Skill, Stat},
    engine::Stats,
};

/// The percent that casting at foes has added.
pub fn from_practice(rules: &CapacityRules, changes: CapacityChanges) -> i32 {
    (changes.practice / rules.mana_per_percent).min(rules.most_from_practice)
}

/// A creature's own strength, and then what an angreal makes of it.
pub fn derive_capacity(content: &Content, changes: &CapacityChanges, stats: &mut Stats) {
    let rules = &content.rules.capacity;
    let plain = stats[Stat::Capacity] + stats.level + stats.skills.get(Skill::Spellcasting);
    let mut own = plain * (100 + from_practice(rules, *changes)) / 100;
    if stats.sex == Some(Sex::Male) {
        own += (own * rules.saidin_bonus + 99) / 100;
    }
    let own = own.min(changes.ceiling.unwrap_or(own)) * changes.kept.clamp(0, 100) / 100;
    stats[Stat::Capacity] =
        (own * (100 + stats[Stat::CapacityPercent].clamp(-99, 1_000)) / 100).max(1);
}
