//! What can be asked for in a sandbox run, which is for trying content.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Id, ItemDef, MonsterDef, SpellDef, WorldDef},
    grid::Cell,
};

/// Granted at once in a sandbox run, and refused in any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wish {
    /// Put a monster on or near a cell, or without one a few steps off.
    Monster(Id<MonsterDef>, #[serde(default)] Option<Cell>),
    /// Be given an item, and know what it is.
    Item(Id<ItemDef>),
    /// Know a spell, and be able to channel.
    Spell(Id<SpellDef>),
    /// Go to this depth; the town is at 0. The floor that you are on is made afresh.
    Floor(i32),
    /// Go to another world.
    World(Id<WorldDef>),
    /// Know the whole floor and everything on it, or stop.
    Reveal(bool),
    /// Gain three levels, and three of every skill.
    Growth,
    /// Be whole, rested and free.
    Restore,
}
