//! What the player perceives and remembers of the floor, and the traces that they leave on it.

use bevy::{ecs::query::QueryData, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Discarded, Health, Item, PassedOver, Position, Trap, Uid};
use crate::{
    content::{Content, Id, MonsterDef, Sense, TerrainDef, Trait},
    grid::{Area, Cell, Grid},
};

/// How well the player perceives a monster.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Perceived {
    pub(crate) now: Perception,
    /// As the action now being resolved began.
    #[serde(skip)]
    pub(crate) before: Perception,
    /// The last turn on which it was perceived at all, and the last on which it was in full.
    pub(crate) last_sensed: Option<u64>,
    pub(crate) last_sighted: Option<u64>,
    /// The last turn on which it gave itself away by attacking.
    pub(crate) last_attacked: Option<u64>,
}

impl Perceived {
    /// The turns for which something that has attacked is still taken for an attacker.
    const ATTACK_REMEMBERED: u64 = 5;

    /// A mimic lies in wait until it has struck, and for as long as it is unhurt.
    pub(crate) fn is_lurking(self, kind: &MonsterDef, health: Health) -> bool {
        kind.is(Trait::MimicsTerrain) && health.is_full() && self.last_attacked.is_none()
    }

    pub(crate) fn is_attacking(self, turn: u64) -> bool {
        self.last_attacked
            .is_some_and(|last| last + Self::ATTACK_REMEMBERED >= turn)
    }

    /// How well it is perceived at present.
    pub fn now(self) -> Perception {
        self.now
    }
}

/// The grades of [`Perceived`], with the sense that found the monster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Perception {
    /// Not at all.
    #[default]
    Unseen,
    /// An anonymous mark on its cell.
    Partial(Sense),
    /// Its kind, health and state of mind.
    Full(Sense),
}

impl Perception {
    pub(crate) fn is_full(self) -> bool {
        matches!(self, Self::Full(_))
    }

    pub(crate) fn sense(self) -> Option<Sense> {
        match self {
            Self::Unseen => None,
            Self::Partial(sense) | Self::Full(sense) => Some(sense),
        }
    }
}

/// A sound that the player made.
#[derive(Message, Clone, Copy, Debug)]
pub struct Noise {
    pub loudness: i32,
}

/// The turn on which the player last stood on each cell, counted from 1; 0 is no trail.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Scent(pub Grid<u32>);

/// Where monsters have lately walked on ground that shows it, each with the turn. A floor has one at most.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tracks(pub Vec<(Cell, u64)>);

/// What the player's eyes can reach. Derived, never saved.
#[derive(Resource, Debug, Default)]
pub struct Sight {
    pub origin: Cell,
    /// Cells with a line of sight, lit or not. Sight is symmetric, so they also see the player.
    pub in_view: Grid<bool>,
    /// The same, as a list.
    pub cells_in_view: Vec<Cell>,
    /// Cells in view that no smoke or tall growth hides. This too goes both ways.
    pub clear: Grid<bool>,
    /// Clear cells that are lit, or near enough to touch.
    pub seen: Grid<bool>,
}

/// The monsters and phantoms that are perceived at all, so that nobody need search for them. Derived, never saved.
#[derive(Resource, Debug, Default)]
pub struct Sensed {
    pub monsters: Vec<Entity>,
    /// Whether any of them is no ally.
    pub has_strangers: bool,
}

/// The floor as the player remembers it.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct KnownMap {
    tiles: Grid<Option<Id<TerrainDef>>>,
    pub items: Vec<KnownItem>,
    /// The player's traps, until they are seen to be gone.
    pub traps: Vec<(Cell, Trap)>,
    /// Where creatures were last seen, until those cells are seen to be empty.
    pub creatures: Vec<Cell>,
    /// And the same for clouds that do harm, and for foes' wards.
    pub clouds: Vec<Cell>,
    /// The places that the player has marked for walks to keep off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoided: Vec<Cell>,
    /// The cells that were last seen to be impassable only for a while.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    passing: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownItem {
    pub cell: Cell,
    pub item: Item,
    pub discarded: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub passed_over: bool,
}

/// An item on the floor, as it would be remembered.
#[derive(QueryData)]
pub struct Lying {
    pub uid: &'static Uid,
    pub at: &'static Position,
    item: &'static Item,
    discarded: Has<Discarded>,
    passed_over: Has<PassedOver>,
}

impl LyingItem<'_, '_> {
    pub fn known(&self) -> KnownItem {
        KnownItem {
            cell: self.at.0,
            item: *self.item,
            discarded: self.discarded,
            passed_over: self.passed_over,
        }
    }
}

impl KnownMap {
    /// Whether a mark on one cell keeps walks off another.
    pub fn covers(mark: Cell, cell: Cell) -> bool {
        mark.steps_to(cell) <= 1
    }

    pub fn blank(area: Area) -> Self {
        Self {
            tiles: Grid::filled(area, None),
            items: Vec::new(),
            traps: Vec::new(),
            creatures: Vec::new(),
            clouds: Vec::new(),
            avoided: Vec::new(),
            passing: Vec::new(),
        }
    }

    pub fn area(&self) -> Area {
        self.tiles.area()
    }

    pub fn tile(&self, cell: Cell) -> Option<Id<TerrainDef>> {
        self.tiles.get(cell).flatten()
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Id<TerrainDef>)> {
        self.tiles
            .iter()
            .filter_map(|(cell, tile)| Some((cell, tile?)))
    }

    pub fn find(&self, is_wanted: impl Fn(Id<TerrainDef>) -> bool) -> Option<Cell> {
        self.tiles.find(|tile| tile.is_some_and(&is_wanted))
    }

    pub fn remember(&mut self, cell: Cell, tile: Option<Id<TerrainDef>>) {
        self.tiles.set(cell, tile);
    }

    /// As [`Self::remember`], of what is seen now and may not last.
    pub fn see(&mut self, cell: Cell, tile: Id<TerrainDef>, content: &Content) {
        if self.tile(cell) != Some(tile) {
            self.remember(cell, Some(tile));
            let is_passing = content[tile].decays.is_some() && !content[tile].is_passable();
            self.passing.extend(is_passing.then_some(cell));
        }
    }

    /// Supposes that what was passing on these cells has passed.
    pub fn let_pass(&mut self, content: &Content, is_out_of_sight: impl Fn(Cell) -> bool) {
        for cell in self.passing.extract_if(.., |it| is_out_of_sight(*it)) {
            let settled = self.tiles.get(cell).flatten().map(|it| content.settled(it));
            self.tiles.set(cell, settled);
        }
    }

    /// Takes from another memory of the same floor whatever this one has never seen.
    pub fn fill_in_from(&mut self, other: &Self) {
        let is_new = |cell| self.tile(cell).is_none();
        let (tiles, items): (Vec<_>, Vec<_>) = (
            other.tiles().filter(|&(cell, _)| is_new(cell)).collect(),
            other
                .items
                .iter()
                .copied()
                .filter(|known| is_new(known.cell))
                .collect(),
        );
        tiles
            .into_iter()
            .for_each(|(cell, tile)| self.remember(cell, Some(tile)));
        self.items.extend(items);
    }

    pub fn items_at(&self, cell: Cell) -> impl Iterator<Item = Item> {
        self.items
            .iter()
            .filter(move |known| known.cell == cell)
            .map(|known| known.item)
    }
}

/// A sound or a shape that is not there. Detection reports it as it would a monster.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(Perceived)]
pub struct Phantom {
    pub sense: Sense,
    pub rounds: i32,
}
