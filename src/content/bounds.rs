//! Range checks for numbers in files, for use with `#[serde(deserialize_with)]`.
//!
//! Checking while parsing gives the error a line and column, and keeps arithmetic in range.

use serde::{Deserialize, Deserializer, de::Error};

use super::limits::MAX_EFFECTS;

pub fn within<'de, D: Deserializer<'de>, const MIN: i32, const MAX: i32>(
    deserializer: D,
) -> Result<i32, D::Error> {
    let value = i32::deserialize(deserializer)?;
    if (MIN..=MAX).contains(&value) {
        Ok(value)
    } else {
        Err(D::Error::custom(format!(
            "{value} is out of range: use {MIN} to {MAX}"
        )))
    }
}

/// 0 to 100.
pub fn percent<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    within::<D, 0, 100>(deserializer)
}

/// 0 to 10,000.
pub fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    within::<D, 0, 10_000>(deserializer)
}

/// 1 to 10,000: safe to divide by.
pub fn positive<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    within::<D, 1, 10_000>(deserializer)
}

/// 0 to 30 cells.
pub fn reach<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    within::<D, 0, 30>(deserializer)
}

/// 1 to 100: a depth or a level.
pub fn rank<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    within::<D, 1, 100>(deserializer)
}

/// A list of effects.
pub fn effect_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    let effects = Vec::deserialize(deserializer)?;
    match effects.len() {
        count if count > MAX_EFFECTS => Err(D::Error::custom(format!(
            "{count} effects, but the limit is {MAX_EFFECTS}"
        ))),
        _ => Ok(effects),
    }
}
