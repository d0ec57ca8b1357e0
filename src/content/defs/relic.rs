//! Ter'angreal, and the oaths that one of them binds.

use serde::Deserialize;

use super::{Modifiers, Skill, SkillLevels};
use crate::content::bounds::{amount, reach};

/// What makes an item a ter'angreal, whose purpose is hidden until it is found out.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relic {
    /// The power that must be channeled into it. Without this it works for anyone.
    #[serde(default)]
    pub needs: Option<Skill>,
    #[serde(default, deserialize_with = "reach")]
    pub mana: i32,
    /// Makes it a well, with a store of this much mana. Using it opens and closes it.
    #[serde(default, deserialize_with = "amount")]
    pub well: i32,
    #[serde(default)]
    pub binds_oaths: bool,
}

impl Relic {
    /// Whether someone with these skills can channel the power that it needs, if any.
    pub fn answers_to(self, skills: &SkillLevels) -> bool {
        self.needs.is_none_or(|school| skills.get(school) > 0)
    }
}

/// An entry of `data/oaths.ron`: a lasting restriction, for a lasting gain.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OathDef {
    pub(crate) name: String,
    /// What is sworn.
    pub(crate) words: String,
    pub(crate) forbids: Forbidden,
    pub(crate) modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Forbidden {
    /// Harmful weaves, unless a monster that you perceive is hunting or attacking you.
    StrikingFirst,
    /// Blows with a weapon, and shots.
    Weapons,
    /// Stairs up, and Travelling.
    TurningBack,
    /// Using anything up on yourself.
    Remedies,
}
