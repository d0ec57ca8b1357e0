//! The town, and what its people offer.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{ItemDef, MonsterDef, TerrainDef};
use crate::content::{Id, Rgb};

/// `data/town.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownDef {
    pub name: String,
    /// What furniture stands on.
    pub floor: Id<TerrainDef>,
    pub wall_colour: Rgb,
    pub floor_colour: Rgb,
    pub daylight: Rgb,
    pub map: Vec<String>,
    /// What each symbol of the map is. One that is not here is the floor.
    pub terrain: BTreeMap<char, Id<TerrainDef>>,
    pub people: BTreeMap<char, Id<MonsterDef>>,
}

impl TownDef {
    /// Where a new character stands.
    pub const START: char = '@';
    pub const NO_MAGIC: char = '_';
}

/// What makes a kind of monster one of the townsfolk.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Service {
    /// Takes pupils for a faction, and gives members each book at a character level.
    Trainer {
        faction: String,
        gives: Vec<(u8, Id<ItemDef>)>,
    },
    /// A master, who can cure burnout too.
    Healer,
    Companion,
}
