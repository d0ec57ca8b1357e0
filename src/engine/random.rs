//! Random streams, and chances that can be both shown and rolled.

use std::fmt;

use bevy::prelude::*;
use jiff::{Timestamp, tz::Offset};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::content::{Argument, Odds, digest};

/// The same on every platform, and small enough to save.
pub type Generator = Xoshiro256PlusPlus;

/// Separate uses of randomness, so that none can disturb another.
///
/// The numbers are part of what a seed means: never change one.
#[derive(Clone, Copy)]
pub enum Stream {
    Play = 1,
    Floor = 2,
    Ghosts = 3,
    Hearing = 4,
    Cosmetic = 5,
    /// The seeds of repeated scenarios and of simulated games.
    Runs = 6,
    Telepathy = 7,
    Uniques = 8,
    Unidentified = 9,
    Altars = 10,
    Vaults = 11,
    Shops = 12,
    Challenges = 13,
    Knacks = 14,
    Gear = 15,
    Artefacts = 16,
}

impl Stream {
    /// A generator that depends on nothing but this stream, the run's seed and `keys`.
    pub fn generator(self, seed: u64, keys: &[u64]) -> Generator {
        let words = [self as u64, seed].into_iter().chain(keys.iter().copied());
        Generator::seed_from_u64(digest(words.flat_map(u64::to_le_bytes)))
    }
}

/// The stream behind every roll made in play.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct PlayRng(pub Generator);

impl PlayRng {
    /// A state of all zeros, which no seed gives, rolls zero for ever.
    pub fn is_alive(&self) -> bool {
        let mut dice = self.0.clone();
        (0..4).any(|_| dice.random::<u64>() != 0)
    }
}

/// An exact probability.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    favourable: i64,
    total: i64,
}

impl Chance {
    pub const NEVER: Self = Self {
        favourable: 0,
        total: 1,
    };
    pub const CERTAIN: Self = Self {
        favourable: 1,
        total: 1,
    };

    /// `favourable` in `total`, held between never and always.
    pub fn of(favourable: i32, total: i32) -> Self {
        let total = total.max(1);
        Self {
            favourable: favourable.clamp(0, total).into(),
            total: total.into(),
        }
    }

    pub fn percent(percent: i32) -> Self {
        Self::of(percent, 100)
    }

    /// The chance that both happen. A very long product is rounded, though never to never or always.
    pub fn and(self, other: Self) -> Self {
        const FINEST: i64 = 1 << 50;
        if let Some(total) = self
            .total
            .checked_mul(other.total)
            .filter(|&it| it <= FINEST)
        {
            return Self {
                favourable: self.favourable * other.favourable,
                total,
            };
        }
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let grain = product(self.total, other.total) / i128::from(FINEST) + 1;
        let (won, all) = (
            product(self.favourable, other.favourable),
            product(self.total, other.total),
        );
        let coarse = |share: i128| ((share + grain - 1) / grain) as i64;
        Self {
            favourable: coarse(won),
            total: coarse(won) + coarse(all - won),
        }
    }

    pub fn roll(self, rng: &mut impl Rng) -> bool {
        rng.random_range(0..self.total) < self.favourable
    }

    /// One roll between two outcomes that exclude each other: `Some(true)` for the first,
    /// `Some(false)` for the second and `None` for neither.
    pub fn roll_either(first: Self, second: Self, rng: &mut impl Rng) -> Option<bool> {
        let roll = rng.random_range(0..first.total * second.total);
        let first_share = first.favourable * second.total;
        let second_share = second.favourable * first.total;
        (roll < first_share + second_share).then_some(roll < first_share)
    }

    pub fn opposite(self) -> Self {
        Self {
            favourable: self.total - self.favourable,
            ..self
        }
    }

    /// To the nearest, but never 0 or 100 unless it is so.
    pub fn whole_percent(self) -> i64 {
        let rounded = (200 * self.favourable + self.total) / (2 * self.total);
        if self.is_certain() || !self.is_possible() {
            rounded
        } else {
            rounded.clamp(1, 99)
        }
    }

    pub fn is_possible(self) -> bool {
        self.favourable > 0
    }

    pub fn is_certain(self) -> bool {
        self.favourable == self.total
    }

    pub fn fraction(self) -> f64 {
        self.favourable as f64 / self.total as f64
    }
}

impl From<Odds> for Chance {
    fn from(Odds(favourable, total): Odds) -> Self {
        Self::of(favourable, total)
    }
}

/// A whole percent, which is 0 or 100 only when that is exactly so.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", self.whole_percent())
    }
}

/// Draws one of `options`, each as likely as its weight. `None` if they weigh nothing.
pub fn weighted<T>(
    options: impl Iterator<Item = (T, i32)> + Clone,
    rng: &mut impl Rng,
) -> Option<T> {
    let total: i64 = options.clone().map(|(_, weight)| i64::from(weight)).sum();
    let mut left = rng.random_range(0..total.max(1));
    options.into_iter().find_map(|(option, weight)| {
        left -= i64::from(weight);
        (left < 0).then_some(option)
    })
}

/// The seed of the nth of a batch of runs. The first is `seed` itself, so any run can be repeated alone.
pub fn nth_seed(seed: u64, index: u64) -> u64 {
    // Small enough that tools which read JSON numbers as doubles keep every digit.
    if index == 0 {
        seed
    } else {
        Stream::Runs.generator(seed, &[index]).random::<u64>() >> 11
    }
}

/// The date in UTC at this time, as a number such as 20261225.
pub fn daily_seed(time: Timestamp) -> u64 {
    let date = Offset::UTC.to_datetime(time).date();
    let [year, month, day] = [date.year(), date.month().into(), date.day().into()]
        .map(|it| u64::from(it.unsigned_abs()));
    year * 10_000 + month * 100 + day
}

impl Argument for Chance {}
