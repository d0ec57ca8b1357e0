//! Dice as data files write them.

use std::fmt;

use rand::{Rng, RngExt};
use serde::Deserialize;

const MAX_COUNT: i32 = 20;
const MAX_SIDES: i32 = 200;
const MAX_BONUS: i32 = 1_000;

/// A roll such as `"2d6+1"`, or a plain number such as `"5"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Dice {
    pub count: i32,
    pub sides: i32,
    pub bonus: i32,
}

impl Dice {
    pub const ONE: Self = Self {
        count: 0,
        sides: 0,
        bonus: 1,
    };

    pub fn roll(self, rng: &mut impl Rng) -> i32 {
        (0..self.count)
            .map(|_| rng.random_range(1..=self.sides))
            .sum::<i32>()
            + self.bonus
    }

    pub fn min(self) -> i32 {
        self.count + self.bonus
    }

    pub fn max(self) -> i32 {
        self.count * self.sides + self.bonus
    }

    pub fn plus(self, bonus: i32) -> Self {
        Self {
            bonus: self.bonus + bonus,
            ..self
        }
    }

    /// The same dice, each with `growth` percent of `power` in extra sides.
    pub fn grown(self, growth: i32, power: i32) -> Self {
        Self {
            sides: self.sides + growth * power / 100,
            ..self
        }
    }

    /// Every total, with its probability.
    pub fn distribution(self) -> impl Iterator<Item = (i32, f64)> {
        let sides = self.sides as usize;
        let mut totals = vec![1.0];
        for _ in 0..self.count {
            let mut next = vec![0.0; totals.len() + sides - 1];
            for (total, share) in totals.iter().enumerate() {
                let each = share / f64::from(self.sides);
                for slot in &mut next[total..total + sides] {
                    *slot += each;
                }
            }
            totals = next;
        }
        (self.min()..).zip(totals)
    }

    fn parse(text: &str) -> Option<Self> {
        let number = |digits: &str, range: std::ops::RangeInclusive<i32>| {
            digits
                .trim()
                .parse()
                .ok()
                .filter(|value| range.contains(value))
        };
        let Some((count, rest)) = text.split_once('d') else {
            return Some(Self {
                bonus: number(text, 0..=MAX_BONUS)?,
                ..Self::default()
            });
        };
        let (sides, bonus) = rest.split_once('+').unwrap_or((rest, "0"));
        Some(Self {
            count: number(count, 1..=MAX_COUNT)?,
            sides: number(sides, 1..=MAX_SIDES)?,
            bonus: number(bonus, 0..=MAX_BONUS)?,
        })
    }
}

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| {
            format!(
                "{text:?} is not a roll: write \"5\", \"2d6\" or \"2d6+1\", \
                 up to {MAX_COUNT}d{MAX_SIDES}+{MAX_BONUS}"
            )
        })
    }
}

/// Shows the range of totals, which is what a player wants to know.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.min().max(0), self.max().max(0)) {
            (min, max) if min == max => write!(f, "{min}"),
            (min, max) => write!(f, "{min}–{max}"),
        }
    }
}
