//! Weaves that are not over in a moment: those being gathered, those tied off as wards, and those shared in a circle.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Action, Uid};
use crate::{
    content::{Id, MonsterDef, Sex, SpellDef},
    grid::Cell,
};

/// A foe has begun a strong weave or a breath, and lets it go once the player has had a turn.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gathering {
    pub action: Action,
    /// The player's turn on which it began.
    pub turn: u64,
    pub from: Cell,
    /// The only cells that it can reach.
    pub cells: Vec<Cell>,
    /// Whoever it was aimed at, if its maker could see them. It must go on seeing them.
    pub victim: Option<Uid>,
    /// It goes wherever its victim does.
    pub follows: bool,
}

/// A weave tied off on a cell. A cell holds one at most.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ward {
    pub spell: Id<SpellDef>,
    pub power: i32,
    pub weaver: Uid,
    pub half: Sex,
    /// The kind of the foe that laid it. `None` for the player's own.
    pub foe: Option<Id<MonsterDef>>,
    /// The round on which it frays.
    pub until: u64,
    /// Whoever stood there as it was laid, until they step off. They have not crossed it.
    pub laid_under: Option<Uid>,
}

/// Leads a circle, with the strength of all its members.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[component(immutable)]
pub struct Leading {
    /// Each with the capacity that it lends.
    pub members: Vec<(Uid, i32)>,
}

impl Leading {
    pub fn uids(&self) -> impl Iterator<Item = Uid> {
        self.members.iter().map(|it| it.0)
    }
}

/// Lends its strength to the leader with this id, and can do nothing else.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Linked(pub Uid);
