//! The levels that experience brings.

use super::Experience;
use crate::content::{GrowthRules, MAX_LEVEL};

/// Experience is kept in thousandths of a point.
pub const POINT: i64 = 1_000;

const MAX_VALUE: i64 = 100;

/// The experience value, 1 to 100, by which every kill is divided.
pub fn value(rules: &GrowthRules, experience: Experience) -> i64 {
    let total = experience.total().max(0);
    (1 + (total / (POINT * i64::from(rules.experience_scale))).isqrt()).min(MAX_VALUE)
}

pub fn level(rules: &GrowthRules, experience: Experience) -> i32 {
    1 + (MAX_LEVEL - 1) * (value(rules, experience) - 1) as i32 / (MAX_VALUE - 1) as i32
}

/// The thousandths of experience at which `level` is reached.
pub fn needed_for(rules: &GrowthRules, level: i32) -> i64 {
    let steps = ((level - 1) as u64 * (MAX_VALUE - 1) as u64).div_ceil(MAX_LEVEL as u64 - 1) as i64;
    POINT * i64::from(rules.experience_scale) * steps * steps
}
