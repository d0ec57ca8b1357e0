//! Pieces that many kinds of definition share.

use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::RegionDef;
use crate::{
    content::{
        Definition, Dice, Id, Rgb,
        bounds::{amount, rank, reach},
    },
    grid::{Area, Cell},
};

/// The default of a chance, in percent.
pub(super) const fn certain() -> i32 {
    100
}

/// The default of a count.
pub(super) const fn single() -> Dice {
    Dice::ONE
}

/// The cells of a map that is drawn as rows of text.
pub fn area_of(rows: &[String]) -> Area {
    let width = rows.first().map_or(0, |row| row.chars().count());
    Area::new(Cell::default(), width as i32, rows.len() as i32)
}

/// Each cell of such a map, with its symbol.
pub fn symbols_of(rows: &[String]) -> impl Iterator<Item = (Cell, char)> {
    area_of(rows)
        .cells()
        .zip(rows.iter().flat_map(|row| row.chars()))
}

/// A PNG under `assets/sprites/`. Its id is its path there, without the extension.
#[derive(Debug)]
pub enum SpriteFile {}

impl Definition for SpriteFile {
    const KIND: &'static str = "sprite";
}

/// A sprite, and the colour that its pure grey pixels take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Look(pub Id<SpriteFile>, pub Rgb);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    #[serde(deserialize_with = "reach")]
    pub radius: i32,
    pub colour: Rgb,
}

/// Where something turns up by itself. The default is nowhere.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Habitat {
    #[serde(deserialize_with = "rank")]
    pub from: i32,
    #[serde(deserialize_with = "rank")]
    pub to: i32,
    /// How common it is beside everything else found there.
    #[serde(deserialize_with = "amount")]
    pub weight: i32,
    /// It is in no other region that has these depths.
    #[serde(default)]
    pub region: Option<Id<RegionDef>>,
}

impl<'de> Deserialize<'de> for Habitat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // `remote = "Self"` makes the derived reader an inherent function, which this one checks.
        match Self::deserialize(deserializer)? {
            Self { from, to, .. } if from > to => Err(D::Error::custom(format!(
                "there are no depths from {from} to {to}"
            ))),
            habitat => Ok(habitat),
        }
    }
}

impl Habitat {
    pub fn admits(self, region: Id<RegionDef>) -> bool {
        self.region.is_none_or(|it| it == region)
    }

    /// On a road that it is found on.
    pub fn weight_at(self, depth: i32) -> i32 {
        if (self.from..=self.to).contains(&depth) {
            self.weight
        } else {
            0
        }
    }
}

/// For leaving a field out of a file while it has nothing to say.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
