//! The components of channeling. The player, enemy channelers and ghosts all use these.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{
    content::{Sex, SourceRules, WearRules},
    grid::Cell,
};

/// Able to embrace the half of the Source that belongs to this sex.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(Stamina)]
pub struct Channeler(pub Sex);

/// How rested a creature is.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stamina {
    thousandths: i32,
    /// Cast down too far: only resting brings stamina back.
    pub(crate) spent: bool,
    /// The thousandths that nothing brings back before a new floor.
    #[serde(default, skip_serializing_if = "is_default")]
    worn: u32,
}

impl Stamina {
    /// Thousandths in a point, which is one percent.
    pub(crate) const POINT: i32 = 1_000;
    const FULL: i32 = 100 * Self::POINT;

    pub(crate) fn at_percent(percent: i32) -> Self {
        Self {
            thousandths: percent * Self::POINT,
            spent: false,
            worn: 0,
        }
    }

    /// A whole percent, rounded down.
    pub fn percent(self) -> i32 {
        self.thousandths / Self::POINT
    }

    pub(crate) fn is_full(self) -> bool {
        self.thousandths >= self.most()
    }

    fn most(self) -> i32 {
        Self::FULL.saturating_sub_unsigned(self.worn).max(0)
    }

    /// The percent that rest can bring it back to.
    pub fn ceiling(self) -> i32 {
        self.most() / Self::POINT
    }

    /// Spends thousandths of a point, part of which do not come back on this floor.
    pub(crate) fn exert(&mut self, cost: i32, wear: &WearRules) {
        self.shift(-cost);
        self.wear(cost * wear.share / 100, wear.least);
    }

    /// Lowers the ceiling by thousandths of a point, but not below `least` percent.
    pub(crate) fn wear(&mut self, thousandths: i32, least: i32) {
        let most = (self.most() - thousandths)
            .max(least * Self::POINT)
            .min(self.most());
        self.worn = (Self::FULL - most).unsigned_abs();
    }

    /// Takes the ceiling away, and says whether there was one.
    pub(crate) fn lift_ceiling(&mut self) -> bool {
        std::mem::take(&mut self.worn) > 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.thousandths == 0
    }

    /// Gains or loses thousandths of a point.
    pub(crate) fn shift(&mut self, thousandths: i32) {
        self.thousandths = (self.thousandths + thousandths).clamp(0, self.most());
    }

    /// Gains whole points, but not past `limit` percent.
    pub fn refresh(&mut self, points: i32, limit: i32) {
        let (points, limit) = (points.clamp(-100, 100), limit.clamp(0, 100));
        let room = (limit * Self::POINT - self.thousandths).max(0);
        self.shift((points * Self::POINT).min(room));
    }
}

impl Default for Stamina {
    fn default() -> Self {
        Self::at_percent(100)
    }
}

/// Present while a creature holds the Source. Without it there is no mana.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Holding {
    pub(crate) mana: i32,
    /// Rounds since the last cast, or since embracing.
    pub(crate) idle: i32,
    /// The mana is an open well's, in a place with no magic.
    pub(crate) from_well: bool,
}

impl Holding {
    pub(crate) fn of(mana: i32) -> Self {
        Self {
            mana,
            idle: 0,
            from_well: false,
        }
    }

    /// The mana left.
    pub fn mana(self) -> i32 {
        self.mana
    }
}

/// Cells on which nobody can touch the Source. They are sorted, since they can be a whole floor.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Cell>")]
pub struct NoMagicArea(Vec<Cell>);

impl NoMagicArea {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.binary_search(&cell).is_ok()
    }
}

impl From<Vec<Cell>> for NoMagicArea {
    fn from(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        Self(cells)
    }
}

/// The thousandths of a point of stamina that a cast takes.
pub fn cast_fatigue(rules: &SourceRules, cost: i32, capacity: i32) -> i32 {
    rules.pool_cost * Stamina::POINT * cost / capacity.max(1)
}
