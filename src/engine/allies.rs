//! Creatures on the player's side.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{PackIndex, Uid};
use crate::{
    content::{Id, ItemDef, QuestDef, Slot, TopicDef},
    grid::Cell,
};

/// A monster that is no foe of the player's.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ally {
    pub bond: Bond,
    pub duty: Duty,
    /// The level that keeping the player company has brought it to.
    pub level: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bond {
    /// One of the townsfolk, who stay where they are and whom nothing harms.
    Resident,
    Hired,
    /// By this item, which is left when it dies.
    #[serde(rename = "Leashed")]
    Compelled(Id<ItemDef>),
    /// Let out of a cage, and grateful.
    Freed,
    /// Called or tamed, until this round.
    Bound {
        until: u64,
    },
}

impl Ally {
    /// The item that binds it, which is left when it dies.
    pub fn bound_by(self) -> Option<Id<ItemDef>> {
        match self.bond {
            Bond::Compelled(item) => Some(item),
            _ => None,
        }
    }

    /// Whether it can leave a floor with the player.
    pub fn travels(self) -> bool {
        matches!(self.bond, Bond::Hired | Bond::Freed | Bond::Compelled(_))
    }

    pub fn new(bond: Bond) -> Self {
        Self {
            bond,
            duty: Duty::Follow,
            level: 0,
        }
    }

    pub fn is_companion(self) -> bool {
        self.bond != Bond::Resident
    }
}

/// A companion who is bonded to the player.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[component(immutable)]
pub struct Warder;

/// On the player: who is with them on this floor, not counting the summoned. Derived, never saved.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Company {
    pub companions: i32,
    pub has_warder: bool,
}

/// What a companion has been told to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Duty {
    Follow,
    Hold,
    KeepBack,
    Attack(Uid),
}

/// An order to every companion on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Bidding {
    /// Keep close, and fight whatever is awake.
    Follow,
    /// Stay there, and fight only what is in reach.
    Hold,
    /// Keep close and heal, but do not fight.
    KeepBack,
    /// Go for the monster on this cell, even a sleeper, and then follow.
    Attack(Cell),
}

/// Something asked of one of the townsfolk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Of a healer: health, for you and your companions.
    Heal,
    /// Of a healer, who must be brought the remedy: an end to burnout or stilling.
    CureBurnout,
    /// Of a healer of the other sex: one strain less.
    EaseStrain,
    /// Of a trainer: an object from the faction's cache, which your rank has earned.
    TakeFromCache(Id<ItemDef>),
    /// From behind a trainer's back: an object from the cache.
    RobCache(Id<ItemDef>),
    /// Of a trainer: a place in their faction.
    Join,

    /// Of a trainer: the books that your rank opens.
    Learn,
    /// Of a trainer: what your ter'angreal are. Of a smith: the properties of your gear.
    Identify,
    /// Of a companion: their company.
    Hire,
    /// Of a trainer: to pay a fine, and for the objects of power that you have kept.
    Atone,
    /// To a trainer whose faction claims it: an object of power.
    HandIn(Id<ItemDef>),
    /// From behind a trainer's back: a book that your rank does not open.
    Steal,
    /// Of a shopkeeper: the ware at this place in their stock, counted from 0.
    Buy(usize),
    /// To a shopkeeper: your plainest stack of a kind.
    Sell(Id<ItemDef>),
    /// To a shopkeeper: the stack at this place in your pack.
    SellStack(PackIndex),
    /// Of a smith: one more point of quality for what you have equipped there.
    Improve(Slot),
    /// Of a smith: to destroy a carried item, and put its nth property on the one that you have equipped in its slot.
    MoveProperty(PackIndex, u8),
    /// Of anyone: to be given a quest, or to be paid for it.
    Quest(Id<QuestDef>),
    /// To anyone: something from `data/dialogue.ron`.
    Say(Id<TopicDef>),
}

/// Leaves the floor with the player. It is there only while they do.
#[derive(Component, Clone, Copy, Debug)]
pub struct InTow;
