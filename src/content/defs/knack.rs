//! What a character can choose as they rise in level.

use serde::Deserialize;

use super::{Condition, Detection, Modifiers, SkillLevels, StatusDef, Trigger};
use crate::content::Id;

/// An entry of `data/knacks.ron`. A talent that comes with it names it in its `from`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnackDef {
    pub(crate) name: String,
    pub(crate) description: String,
    /// It is offered only to those who have all of these, and who meet the conditions.
    #[serde(default)]
    pub(crate) skills: SkillLevels,
    #[serde(default)]
    pub(crate) when: Vec<Condition>,
    #[serde(default)]
    pub(crate) modifiers: Modifiers,
    #[serde(default)]
    pub(crate) detects: Option<Detection>,
    #[serde(default)]
    pub(crate) immune: Vec<Id<StatusDef>>,
    #[serde(default)]
    pub(crate) triggers: Vec<Trigger>,
}

impl KnackDef {
    pub(crate) fn passive(&self) -> super::Passive<'_> {
        super::Passive {
            modifiers: &self.modifiers,
            detects: self.detects,
            immune: &self.immune,
        }
    }
}
