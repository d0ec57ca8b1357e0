//! Spell failure and power, by the arithmetic of Crawl 0.5.2. Every division rounds down.

use bevy::prelude::*;
use rand::RngExt;

use crate::{
    content::{CastingRules, Skill, SpellDef, Stat},
    engine::{Chance, Generator, Stats},
};

/// A cast rolls one die of each of these sizes, counted from 0, and takes their mean.
const CASTING_DICE: [i32; 3] = [100, 101, 101];
/// Memorising rolls these, and takes their sum.
const MEMORISING_DICE: [i32; 3] = [40, 40, 40];

/// The threshold, 0 to 100, that a casting roll must reach. It is not itself a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FailureNumber(i32);

impl FailureNumber {
    pub fn of(rules: &CastingRules, spell: &SpellDef, caster: &Stats) -> Self {
        let skill = taper(base_skill(spell, caster)).min(spell.power_cap);
        let difficulty = i32::from(rules.difficulty[spell.level as usize - 1]);
        let raw = rules.base_failure
            - rules.failure_per_skill * skill
            - rules.failure_per_intelligence * caster[Stat::Intelligence]
            + difficulty
            + caster[Stat::Encumbrance].max(0);
        let curved = || {
            let step = rules.curve.iter().find(|&&(from, _)| raw >= from.into());
            step.map_or(0, |&(_, failure)| failure.into())
        };
        let failure = if raw >= rules.curve_below {
            raw
        } else {
            curved()
        } + caster[Stat::Clumsiness];
        let is_eased = spell
            .schools
            .iter()
            .any(|school| caster.eased.contains(school));
        Self((failure * if is_eased { rules.eased_failure } else { 100 } / 100).clamp(0, 100))
    }

    pub fn less(self, amount: i32) -> Self {
        Self((self.0 - amount).max(0))
    }

    /// Rolls a cast. If it fails, this is by how much.
    pub fn roll_casting(self, rng: &mut Generator) -> Result<(), i32> {
        match self.0 - roll(CASTING_DICE, rng) / 3 {
            ..=0 => Ok(()),
            margin => Err(margin),
        }
    }

    /// The most by which a cast can fail, if it can.
    pub fn worst_margin(self) -> Option<i32> {
        (self.0 > 0).then_some(self.0)
    }

    /// The exact chance that [`Self::roll_casting`] succeeds.
    pub fn chance_to_cast(self) -> Chance {
        chance_of_reaching(CASTING_DICE, 3 * self.0)
    }

    pub fn roll_memorising(self, rng: &mut Generator) -> bool {
        roll(MEMORISING_DICE, rng) >= self.0
    }

    /// The exact chance that [`Self::roll_memorising`] succeeds.
    pub fn chance_to_memorise(self) -> Chance {
        chance_of_reaching(MEMORISING_DICE, self.0)
    }
}

fn roll(dice: [i32; 3], rng: &mut Generator) -> i32 {
    dice.iter().map(|&sides| rng.random_range(0..sides)).sum()
}

fn chance_of_reaching(dice: [i32; 3], limit: i32) -> Chance {
    // Count the rolls that total less than this as if the dice had no top face, then
    // include and exclude those in which each subset of the dice overshoots.
    let unbounded = |limit: i32| limit.max(0) * (limit + 1) * (limit + 2) / 6;
    let failing: i32 = (0..8u32)
        .map(|subset| {
            let overshoot: i32 = (0..3)
                .filter(|die| subset >> die & 1 == 1)
                .map(|die| dice[die])
                .sum();
            (-1i32).pow(subset.count_ones()) * unbounded(limit - overshoot)
        })
        .sum();
    let total = dice.iter().product();
    Chance::of(total - failing, total)
}

/// How strongly a caster casts a spell.
pub fn power(spell: &SpellDef, caster: &Stats) -> i32 {
    taper(base_skill(spell, caster) * caster[Stat::Intelligence].max(0) / 10).min(spell.power_cap)
}

fn base_skill(spell: &SpellDef, caster: &Stats) -> i32 {
    let share = |&school| 2 * caster.skills.get(school) / spell.schools.len() as i32;
    caster.skills.get(Skill::Spellcasting) / 2 + spell.schools.iter().map(share).sum::<i32>()
}

/// Halves whatever lies past each threshold in turn.
fn taper(value: i32) -> i32 {
    let halve_past = |value: i32, threshold| value.min(threshold) + (value - threshold).max(0) / 2;
    [50, 100, 150].into_iter().fold(value, halve_past).min(200)
}
