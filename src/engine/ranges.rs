//! The numbers that a save may hold. Every range is far wider than play or a mod can reach, and
//! narrow enough that no arithmetic overflows.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::{FloorId, Purse};

pub type Bounds = RangeInclusive<i64>;
pub type Verdict = Result<(), String>;
pub const DEPTH: Bounds = 0..=100;
pub const LEVEL: Bounds = 0..=1_000;
pub const AMOUNT: Bounds = 0..=10_000_000;
pub const SIGNED: Bounds = -10_000_000..=10_000_000;
pub const ENERGY: Bounds = -100_000..=1_000;
pub const POWER: Bounds = -100_000..=100_000;
pub const TIME: Bounds = 0..=2_000_000_000;
pub const GOLD: Bounds = 0..=Purse::MOST as i64;
pub const EXPERIENCE: Bounds = 0..=1 << 50;

pub fn within<N: TryInto<i64>>(
    what: &str,
    bounds: Bounds,
    numbers: impl IntoIterator<Item = N>,
) -> Verdict {
    let fits = |number: N| number.try_into().is_ok_and(|it| bounds.contains(&it));
    require(numbers.into_iter().all(fits), || {
        format!("{what} is out of range")
    })
}

pub fn require(holds: bool, flaw: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(flaw()) }
}

pub fn check_floor(floor: FloorId) -> Verdict {
    let least = i64::from(matches!(floor, FloorId::Dungeon(_)));
    within("a depth", least..=*DEPTH.end(), [floor.depth()])
}
