//! What can set one piece of gear apart from the rest of its kind.

use serde::Deserialize;

use super::{Detection, Modifiers, Slot, StatusDef, Trigger};
use crate::content::{Id, bounds::amount};

/// An entry of `data/properties.ron`. What it gives counts while the item is equipped.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropertyDef {
    /// An adjective: "flaming".
    pub name: String,
    pub description: String,
    pub fits: Vec<Slot>,
    /// It comes with a higher quality, and makes an untried item cling to its wearer.
    #[serde(default)]
    pub drawback: bool,
    /// The first depth at which it is found.
    #[serde(default, deserialize_with = "amount")]
    pub from: i32,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub detects: Option<Detection>,
    #[serde(default)]
    pub immune: Vec<Id<StatusDef>>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl PropertyDef {
    pub(crate) fn passive(&self) -> super::Passive<'_> {
        super::Passive {
            modifiers: &self.modifiers,
            detects: self.detects,
            immune: &self.immune,
        }
    }
}
