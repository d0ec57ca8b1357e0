//! What a character is made from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    FactionDef, ItemDef, Look, Modifiers, Skill, SkillLevels, SpellDef, StatusDef, Trigger,
};
use crate::content::{Id, Labelled, bounds::percent};

/// Decides which half of the Source a channeler draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sex {
    #[default]
    Female,
    Male,
}

/// One value for women and one for men.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BySex<T> {
    pub female: T,
    pub male: T,
}

impl<T> BySex<T> {
    pub fn of(&self, sex: Sex) -> &T {
        match sex {
            Sex::Female => &self.female,
            Sex::Male => &self.male,
        }
    }
}

/// What the character screen says of how hard a choice makes the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Difficulty {
    Easier,
    #[default]
    Average,
    Harder,
}

/// What a background is called among those who would join some faction.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BackgroundVariant {
    pub name: String,
    pub description: String,
}

/// An entry of `data/species.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpeciesDef {
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub difficulty: Difficulty,
    #[serde(deserialize_with = "percent")]
    pub strength: i32,
    #[serde(deserialize_with = "percent")]
    pub intelligence: i32,
    /// These and the immunities shape its ghosts as well.
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub immune: Vec<Id<StatusDef>>,
    /// Offered on the character screen.
    pub names: BySex<Vec<String>>,
    #[serde(default)]
    pub cannot_learn: Vec<Id<SpellDef>>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

/// An entry of `data/backgrounds.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BackgroundDef {
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub by_faction: BTreeMap<Id<FactionDef>, BackgroundVariant>,
    #[serde(default)]
    pub difficulty: Difficulty,
    pub look: BySex<Look>,
    #[serde(default)]
    pub channels: bool,
    /// Where it starts with the factions. Without this, a channeler is trained and anyone else an outsider.
    #[serde(default)]
    standing: Option<Standing>,
    /// The player chooses its skills, and `plan` is only a suggestion.
    #[serde(default)]
    pub free: bool,
    /// Starts as a member of the Burglars' Guild.
    #[serde(default)]
    pub guild: bool,
    /// Added to that of the species.
    #[serde(default, deserialize_with = "percent")]
    pub strength: i32,
    #[serde(default, deserialize_with = "percent")]
    pub intelligence: i32,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub skills: SkillLevels,
    /// The skills that experience is spent on. The lowest rises first, and the earlier of equals.
    pub plan: Vec<Skill>,
    #[serde(default)]
    pub spells: Vec<Id<SpellDef>>,
    /// Each item, with how many. Whatever fits a free slot starts equipped.
    #[serde(default)]
    pub items: Vec<(u8, Id<ItemDef>)>,
}

/// Where a character stands with those who teach channeling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// Has never joined, and has no spark to fear.
    #[default]
    Outsider,
    /// Born with the spark, and sickening for want of training.
    Untrained,
    /// Lived through that sickness, and is blocked.
    Wilder,
    /// Has joined, which holds the sickness off.
    Enrolled,
    Trained,
    /// Failed the test and was let go: safe, and with no rank for ever.
    Released,
    /// Failed the test, and was kept for other duties.
    Retained,
}

impl BackgroundDef {
    pub fn standing(&self) -> Standing {
        self.standing.unwrap_or(if self.channels {
            Standing::Trained
        } else {
            Standing::Outsider
        })
    }
}

impl Labelled for Sex {
    const GROUP: &str = "sex";
}

impl Labelled for Standing {
    const GROUP: &str = "standing";
}
