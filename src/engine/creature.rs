//! The components of a creature. They hold its kind and its own state, never copied statistics.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Energy, Faith, Journal, Killer, Library, Perceived, Purse, Stats};
use crate::{
    content::{
        BackgroundDef, Id, KnackDef, MonsterDef, MutationDef, OathDef, Rgb, Sex, SkillLevels,
        SpeciesDef, SpellDef, StatusDef,
    },
    grid::Cell,
};

/// Marks everything that belongs to a run, and orders it the same way in every copy of that run.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Uid(pub u32);

/// The cell that a creature, item or light is on.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(pub(crate) Cell);

impl Position {
    /// The cell.
    pub fn cell(self) -> Cell {
        self.0
    }
}

/// Marks the creature that the player controls.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[require(Health, Stats, Energy, Statuses, Library, Journal, Purse)]
pub struct Player;

/// Any creature but the player.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(Health, Stats, Energy, Statuses, Perceived)]
pub struct Monster(pub(crate) Id<MonsterDef>);

impl Monster {
    /// Its id in `data/monsters.ron`.
    pub fn kind(self) -> &'static str {
        self.0.as_str()
    }
}

/// Who the player is.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Character {
    pub name: String,
    pub sex: Sex,
    pub species: Id<SpeciesDef>,
    pub background: Id<BackgroundDef>,
    pub strength: i32,
    pub intelligence: i32,
    pub skills: SkillLevels,
    pub spells: Vec<Id<SpellDef>>,
    /// A member of the Burglars' Guild.
    pub in_guild: bool,
    pub oaths: Vec<Id<OathDef>>,
    pub faith: Option<Faith>,
    /// The level of each.
    pub mutations: BTreeMap<Id<MutationDef>, u8>,
    /// In the order in which they were taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub knacks: Vec<Id<KnackDef>>,
}

/// A monster that was not there when the floor was made. It gives no experience and no drops.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spawned {
    Bred,
    Summoned { by: Uid },
    Dreamt,
    Wanderer,
}

/// The kind that a monster was before its first change of shape. It is worth no more than that,
/// and its death counts as that one's.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Polymorphed(pub Id<MonsterDef>);

impl Monster {
    pub(crate) fn born_as(self, polymorphed: Option<&Polymorphed>) -> Id<MonsterDef> {
        polymorphed.map_or(self.0, |it| it.0)
    }
}

/// How many monsters have been bred on the live floor.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Births(pub i32);

/// Hit points.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Health {
    pub(crate) current: i32,
    /// Follows the creature's stats.
    pub(crate) max: i32,
    /// Thousandths of a point healed and not yet whole.
    pub(crate) mending: i32,
}

impl Health {
    /// The points left.
    pub fn current(self) -> i32 {
        self.current
    }

    /// The points when unhurt.
    pub fn max(self) -> i32 {
        self.max
    }

    pub(crate) fn is_full(self) -> bool {
        self.current >= self.max
    }

    /// The least health that is not below this percent.
    pub(crate) fn share(self, percent: i32) -> i32 {
        (self.max * percent + 99) / 100
    }

    pub(crate) fn is_below(self, percent: i32) -> bool {
        self.current * 100 < self.max * percent
    }

    pub(crate) fn fraction(self) -> f32 {
        (self.current as f32 / self.max.max(1) as f32).clamp(0.0, 1.0)
    }
}

/// Slain. A monster goes at the end of the turn, once every plugin has seen this.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dead;

/// Slain in such a way that nothing of it can come back. Like [`Dead`], it lasts only for that turn.
#[derive(Component)]
pub struct Erased;

/// Each lasting condition, with the rounds that it has left.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Statuses(pub Vec<(Id<StatusDef>, i32)>);

impl Statuses {
    pub fn ids(&self) -> impl Iterator<Item = Id<StatusDef>> {
        self.0.iter().map(|&(status, _)| status)
    }

    /// Has a status last for at least so many rounds, and says whether it is new.
    pub fn prolong(&mut self, status: Id<StatusDef>, rounds: i32) -> bool {
        let held = self
            .0
            .iter_mut()
            .find(|it| it.0 == status)
            .map(|it| it.1 = it.1.max(rounds));
        self.0.extend(held.is_none().then_some((status, rounds)));
        held.is_none()
    }

    pub fn has(&self, status: Id<StatusDef>) -> bool {
        self.ids().any(|held| held == status)
    }
}

/// Experience, in thousandths so that fractions are carried.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Experience {
    pub spent: i64,
    pub pool: i64,
}

impl Experience {
    pub fn total(self) -> i64 {
        self.spent + self.pool
    }
}

/// Makes a monster someone in particular, and not just one of its kind: nothing tames, binds or
/// reshapes it. Whichever feature raised it derives this, so it is never saved.
#[derive(Component, Clone, Debug)]
pub struct Identity {
    /// To follow "the".
    pub name: String,
    /// In full, for the head of a card.
    pub title: String,
    pub colour: Option<Rgb>,
    /// What a death at its hands is put down to.
    pub as_killer: Killer,
}

/// Another creature has a hold on this one. Derived, never saved.
#[derive(Component, Clone, Copy, Debug)]
pub struct HeldBy {
    pub holder: Uid,
    /// The steps that may lie between them before the captive suffers for it.
    pub reach: i32,
}

/// Whatever others have on this creature comes off.
#[derive(Event, Clone, Copy)]
pub struct Freed(pub Entity);
