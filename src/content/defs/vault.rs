//! Places that are drawn by hand: vaults, and the small worlds beyond the doorways.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Condition, Habitat, ItemDef, MonsterDef, Passage, TerrainDef, area_of, symbols_of};
use crate::{
    content::{Content, Id, Rgb},
    grid::{Area, Cell},
};

/// The largest vault that can be set into a floor.
pub const MAX_VAULT_WIDTH: i32 = 15;
pub const MAX_VAULT_HEIGHT: i32 = 11;

pub type Legend = BTreeMap<char, Vec<Glyph>>;

/// An entry of `data/vaults.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VaultDef {
    #[serde(default)]
    pub found: Habitat,
    /// A run has it on one floor at most, and its weight is the percent of runs that do.
    #[serde(default)]
    pub once: bool,
    #[serde(default)]
    pub lit: bool,
    #[serde(default)]
    pub no_magic: bool,
    /// What is said on first coming to its floor.
    #[serde(default)]
    pub omen: Option<String>,
    pub map: Vec<String>,
    #[serde(default)]
    pub legend: Legend,
}

/// One thing that a symbol puts on its cell.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Glyph {
    /// The cell is no part of the vault.
    Outside,
    /// The region's own.
    Wall,
    StairsDown,
    Terrain(Id<TerrainDef>),
    /// Where the player comes into a world.
    Start,
    Monster(Id<MonsterDef>),
    /// From this many floors down.
    AnyMonster(u8),
    Item(Id<ItemDef>),
    OneOf(Vec<Id<ItemDef>>),
    AnyItem(u8),
    /// These two are of the floor's own depth.
    GuardedBook,
    ObjectOfPower,
    Gold,
    /// One of the strongest kinds that the player has slain.
    Past,
    /// The player's double.
    Present,
    /// Something from below the deepest floor reached.
    Future,
}

impl VaultDef {
    pub fn area(&self) -> Area {
        area_of(&self.map)
    }

    /// Each cell, with what its own legend or else the shared one puts there.
    pub fn cells<'a>(&'a self, shared: &'a Legend) -> impl Iterator<Item = (Cell, &'a [Glyph])> {
        symbols_of(&self.map).map(|(cell, symbol)| {
            let glyphs = self.legend.get(&symbol).or(shared.get(&symbol));
            (cell, glyphs.map_or(&[][..], Vec::as_slice))
        })
    }

    pub fn holds(&self, shared: &Legend, wanted: &Glyph) -> bool {
        self.cells(shared)
            .any(|(_, glyphs)| glyphs.contains(wanted))
    }

    /// Whether every run has it.
    pub fn is_certain(&self) -> bool {
        self.once && self.found.weight >= 100
    }
}

/// Where a terrain leads, other than up or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Portal {
    /// To the town; and from the town, to the head of the deepest region reached.
    Waystone,
    Into(Id<WorldDef>),
    /// Through a world: to the next, or home.
    Onward,
    /// Home, giving the world up.
    Back,
}

/// An entry of `data/worlds.ron`. Each can be entered once in a run.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldDef {
    pub(crate) name: String,
    pub(crate) map: Id<VaultDef>,
    pub(crate) wall: Id<TerrainDef>,
    pub(crate) floor: Id<TerrainDef>,
    pub(crate) wall_colour: Rgb,
    pub(crate) floor_colour: Rgb,
    pub(crate) daylight: Rgb,
    /// What is known of it beforehand, and what is said on coming in.
    #[serde(default)]
    pub(crate) repute: String,
    pub(crate) greeting: String,
    #[serde(default)]
    pub(crate) admits: Vec<Condition>,
    /// What the way on asks.
    #[serde(default)]
    pub(crate) passed_when: Vec<Condition>,
    #[serde(default)]
    pub(crate) next: Option<Id<WorldDef>>,
    #[serde(default)]
    pub(crate) on_passing: Vec<Passage>,
}

impl Content {
    pub(crate) fn is_on_a_dead_floor(&self, vault: Id<VaultDef>) -> bool {
        let mut floors = self.regions.values().flat_map(|it| &it.dead_floor);
        floors.any(|it| it.vaults.contains(&vault))
    }

    /// Whether a world's map has this way out.
    pub(crate) fn has_portal(&self, world: Id<WorldDef>, portal: Portal) -> bool {
        let mut glyphs = self[self[world].map]
            .cells(&self.campaign.legend)
            .flat_map(|(_, glyphs)| glyphs);
        glyphs.any(|it| matches!(*it, Glyph::Terrain(id) if self[id].portal == Some(portal)))
    }
}
