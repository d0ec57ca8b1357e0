//! The town, and what its people offer.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Condition, FactionDef, ItemDef, MonsterDef, TerrainDef, town_addition::Addition};
use crate::content::{
    Dice, Id, Rgb,
    bounds::{percent, reach, within},
};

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
    /// Drawn over the map on loading, in order of name.
    #[serde(default)]
    pub(super) additions: BTreeMap<String, Addition>,
    /// The additions that could not be drawn, and why.
    #[serde(skip)]
    pub misfits: Vec<String>,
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
    /// Takes pupils for a faction, and keeps its books.
    Trainer(Id<FactionDef>),
    /// A master, who can cure burnout too.
    Healer,
    Companion,
    Shop(Shop),
    /// Names, improves and reworks gear.
    Smith,
    /// Has only quests and dialogue, which any of the others can have too.
    Speaker,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shop {
    /// Whom it deals with.
    #[serde(default)]
    pub only: Vec<Condition>,
    /// Those of these that are found at the depth of its stock are always there.
    #[serde(default)]
    pub staples: Vec<Id<ItemDef>>,
    /// How many other things it has.
    pub others: Dice,
    /// Those are all things to wear or wield, and books.
    #[serde(default)]
    pub finery: bool,
    /// Its stock is from this many floors below the deepest reached.
    #[serde(default, deserialize_with = "reach")]
    pub deeper: i32,
    /// The percents of a thing's price that it asks and pays.
    #[serde(deserialize_with = "within::<_, 100, 1000>")]
    pub asks: i32,
    #[serde(deserialize_with = "percent")]
    pub pays: i32,
    /// The percent of its trinkets that are objects of power. With 0 it has none.
    #[serde(default, deserialize_with = "percent")]
    pub true_trinkets: i32,
    /// The percent of its stocks that have a manual or the Tome besides.
    #[serde(default, deserialize_with = "percent")]
    pub rare_books: i32,
}
