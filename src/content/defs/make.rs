//! What sets one piece of gear apart from the rest of its kind.

use bevy::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{MAX_QUALITY, PropertyDef, is_default};
use crate::content::Id;

/// The default is a plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Make {
    pub quality: u8,
    /// Not a list, so that items can be copied.
    properties: [Option<Id<PropertyDef>>; Self::MOST_PROPERTIES],
    /// The player knows how many properties it has, and nothing else.
    pub hidden: bool,
    /// For an artefact, the places of the two parts of its name in the rules' lists.
    pub name: Option<(u8, u8)>,
}

impl Make {
    pub const MOST_PROPERTIES: usize = 3;

    pub fn properties(self) -> impl Iterator<Item = Id<PropertyDef>> + Clone {
        self.properties.into_iter().flatten()
    }

    pub fn has_room_for(self, property: Id<PropertyDef>) -> bool {
        self.properties.contains(&None) && !self.properties.contains(&Some(property))
    }

    /// The same with one more property, if it has room for that.
    pub fn with(mut self, property: Id<PropertyDef>) -> Self {
        if self.has_room_for(property) {
            self.properties[self.properties().count()] = Some(property);
        }
        self
    }

    /// As much of it as the player knows.
    pub fn known(self) -> Self {
        if self.hidden { default() } else { self }
    }
}

/// As saves and scenarios write it.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Written {
    #[serde(skip_serializing_if = "is_default")]
    quality: u8,
    #[serde(skip_serializing_if = "is_default")]
    properties: Vec<Id<PropertyDef>>,
    #[serde(skip_serializing_if = "is_default")]
    hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    name: Option<(u8, u8)>,
}

impl From<Make> for Written {
    fn from(make: Make) -> Self {
        Self {
            quality: make.quality,
            properties: make.properties().collect(),
            hidden: make.hidden,
            name: make.name,
        }
    }
}

impl TryFrom<Written> for Make {
    type Error = String;

    fn try_from(
        Written {
            quality,
            properties,
            hidden,
            name,
        }: Written,
    ) -> Result<Self, String> {
        if i32::from(quality) > MAX_QUALITY {
            return Err(format!("the highest quality is {MAX_QUALITY}"));
        }
        if properties.len() > Self::MOST_PROPERTIES || !properties.iter().all_unique() {
            return Err(format!(
                "an item has at most {} properties, all different",
                Self::MOST_PROPERTIES
            ));
        }
        Ok(properties.into_iter().fold(
            Self {
                quality,
                hidden,
                name,
                ..default()
            },
            Self::with,
        ))
    }
}
