//! Gods, and the mutations that magic can leave.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Habitat, ItemDef, Modifiers, Skill, TerrainDef};
use crate::content::{
    Id,
    bounds::{amount, within},
};

/// An entry of `data/gods.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GodDef {
    pub name: String,
    pub description: String,
    pub altar: Id<TerrainDef>,
    /// The depths where its one altar may be. The weight is the percent of runs that have it.
    pub found: Habitat,
    /// The piety that each deed gains or loses.
    pub conduct: BTreeMap<Conduct, i8>,
    /// Closed books that its followers can read.
    #[serde(default)]
    pub opens: Vec<Id<ItemDef>>,
    /// Books that it gives once, each at some piety.
    #[serde(default)]
    pub gifts: Vec<(u8, Id<ItemDef>)>,
    /// Schools whose spells fail less, once it favours a follower.
    #[serde(default)]
    pub eases: Vec<Skill>,
    /// Schools whose miscasts it may turn aside, once it favours a follower.
    #[serde(default)]
    pub wards: Vec<Skill>,
    #[serde(default)]
    pub burns_books: Option<BookBurning>,
    /// The piety that forgetting a spell costs, once it favours a follower.
    #[serde(default)]
    pub forgets_for: Option<u8>,
}

/// What a god can care about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Conduct {
    Killing,
    KillingByWeave,
    Casting,
    Memorising,
    Descending,
}

/// The piety for burning a spellbook.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BookBurning {
    #[serde(deserialize_with = "amount")]
    pub unread: i32,
    #[serde(deserialize_with = "amount")]
    pub read: i32,
}

/// `piety` in `data/rules.ron`, which explains each field.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PietyRules {
    #[serde(deserialize_with = "amount")]
    pub first: i32,
    #[serde(deserialize_with = "amount")]
    pub favoured_from: i32,
    #[serde(deserialize_with = "amount")]
    pub wards_always_from: i32,
    #[serde(deserialize_with = "amount")]
    pub most: i32,
}

/// An entry of `data/mutations.ron`: a lasting change, which can be gained several times.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MutationDef {
    pub name: String,
    /// With 0 it never comes by chance.
    #[serde(deserialize_with = "amount")]
    pub weight: i32,
    #[serde(deserialize_with = "within::<_, 1, 5>")]
    pub levels: i32,
    /// For each level.
    pub modifiers: Modifiers,
}
