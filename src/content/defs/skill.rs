//! Skills and their levels.

use std::collections::BTreeMap;
use strum::VariantArray;

use serde::{Deserialize, Serialize};

use crate::{
    content::{Labelled, Language, wording::snake_case},
    notation::fault::suggestion,
};

pub const MAX_SKILL: i32 = 27;
pub const MAX_LEVEL: i32 = 27;

/// Something that a creature can be good at. Files write it in quotes, as `"nature_lore"`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, VariantArray,
)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Skill {
    Spellcasting,
    Evocation,
    Conjurations,
    Summonings,
    Necromancy,
    Transmutations,
    Spirit,
    Fire,
    Ice,
    Air,
    Earth,
    Poison,
    NatureLore,
    HolyAlliance,
    BloodDominion,
    Wizardry,
    Stealth,
    Perception,
    Burglary,
    Blades,
    Bludgeons,
    Archery,
    Armour,
    Dodging,
}

impl Skill {
    pub(crate) fn is_school(self) -> bool {
        (Self::Conjurations..=Self::Poison).contains(&self)
    }

    pub(crate) fn is_magic(self) -> bool {
        self == Self::Spellcasting || self.is_school()
    }

    pub(crate) fn is_weapon(self) -> bool {
        matches!(self, Self::Blades | Self::Bludgeons | Self::Archery)
    }

    pub(crate) fn is_fighting(self) -> bool {
        self.is_weapon() || self == Self::Armour
    }

    pub(crate) fn is_sneaking(self) -> bool {
        matches!(self, Self::Stealth | Self::Burglary)
    }

    /// "Nature Lore".
    pub(crate) fn title(self, language: &Language) -> String {
        language.label(self).into()
    }

    /// As data files write it: "nature_lore".
    pub fn id(self) -> String {
        snake_case(self)
    }
}

impl TryFrom<String> for Skill {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        Self::VARIANTS
            .iter()
            .copied()
            .find(|skill| skill.id() == id)
            .ok_or_else(|| {
                let ids: Vec<_> = Self::VARIANTS.iter().map(|skill| skill.id()).collect();
                format!(
                    "there is no skill {id:?}{}",
                    suggestion(&id, ids.iter().map(String::as_str))
                )
            })
    }
}

impl From<Skill> for String {
    fn from(skill: Skill) -> Self {
        skill.id()
    }
}

/// A level in every skill, written as a map that leaves out the zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Skill, u8>", into = "BTreeMap<Skill, u8>")]
pub struct SkillLevels([u8; Skill::VARIANTS.len()]);

impl SkillLevels {
    /// The sum of the levels of some skills.
    pub fn total(&self, counts: fn(Skill) -> bool) -> i32 {
        self.trained()
            .filter(|&(skill, _)| counts(skill))
            .map(|(_, level)| level)
            .sum()
    }

    /// Whether each skill is at least as high as in `needed`.
    pub fn meets(&self, needed: &Self) -> bool {
        self.0
            .iter()
            .zip(needed.0)
            .all(|(&level, least)| level >= least)
    }

    pub fn has_magic(&self) -> bool {
        self.trained().any(|(skill, _)| skill.is_magic())
    }

    pub fn get(&self, skill: Skill) -> i32 {
        self.0[skill as usize].into()
    }

    pub fn set(&mut self, skill: Skill, level: i32) {
        self.0[skill as usize] = level.clamp(0, u8::MAX.into()) as u8;
    }

    /// The skills above zero.
    pub fn trained(&self) -> impl Iterator<Item = (Skill, i32)> {
        Skill::VARIANTS
            .iter()
            .map(|&skill| (skill, self.get(skill)))
            .filter(|&(_, level)| level > 0)
    }
}

impl From<BTreeMap<Skill, u8>> for SkillLevels {
    fn from(levels: BTreeMap<Skill, u8>) -> Self {
        Self(std::array::from_fn(|index| {
            levels.get(&Skill::VARIANTS[index]).copied().unwrap_or(0)
        }))
    }
}

impl From<SkillLevels> for BTreeMap<Skill, u8> {
    fn from(levels: SkillLevels) -> Self {
        levels
            .trained()
            .map(|(skill, level)| (skill, level as u8))
            .collect()
    }
}

impl Labelled for Skill {
    const GROUP: &str = "skill";
}
