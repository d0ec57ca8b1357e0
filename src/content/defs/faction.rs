//! Those who teach channeling, and what they ask in return.

use serde::Deserialize;

use super::{Condition, ItemDef, MonsterDef};
use crate::content::{
    Id,
    bounds::{amount, percent},
};

/// An entry of `data/factions.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FactionDef {
    /// "the White Tower".
    pub name: String,
    /// Who may join. These speak only of sex and species.
    pub admits: Vec<Condition>,
    /// The least percent of their magic, fighting and stealth skills that must be magic.
    #[serde(deserialize_with = "percent")]
    pub test: i32,
    pub the_weak: TheWeak,
    /// A pupil has the first, and someone who passes the test the second.
    pub ranks: Vec<Rank>,
    /// The percent that it takes of the gold that a member finds.
    #[serde(default, deserialize_with = "percent")]
    pub tithe: i32,
    /// A member who stays out of the town for this many turns is outlawed. 0 is never.
    #[serde(default, deserialize_with = "amount")]
    pub reports_within: i32,
    /// It claims every object of power, and pays this percent of the price of one.
    #[serde(default, deserialize_with = "percent")]
    pub pays_for_objects: i32,
    /// The objects of power that it keeps. Each rank above a trained member's earns one.
    #[serde(default)]
    pub cache: Vec<Id<ItemDef>>,
    /// What an outlaw pays to be forgiven.
    #[serde(deserialize_with = "amount")]
    pub fine: i32,
    /// Whom it sends after outlaws, weakest first.
    pub hunters: Vec<Id<MonsterDef>>,
}

/// What a faction does with a pupil who fails its test.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum TheWeak {
    /// Safe from the sickness, with no rank or weaves for ever.
    LetGo,
    /// Stays a member, under this title, and never rises.
    Kept(String),
    /// May try again.
    SentBack,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub title: String,
    /// The guarded books that it opens.
    #[serde(default)]
    pub books: Vec<Id<ItemDef>>,
}

impl FactionDef {
    pub fn claims_objects(&self) -> bool {
        self.pays_for_objects > 0
    }

    /// Each guarded book, with the rank that opens it.
    pub fn books(&self) -> impl Iterator<Item = (usize, Id<ItemDef>)> {
        let ranks = self.ranks.iter().enumerate();
        ranks.flat_map(|(index, rank)| rank.books.iter().map(move |&book| (index, book)))
    }

    pub fn suits(&self, sex: super::Sex, species: Id<super::SpeciesDef>) -> bool {
        self.admits
            .iter()
            .all(|condition| condition.of_birth(sex, species) == Some(true))
    }
}

impl Condition {
    /// Whether it holds of someone so born, if that alone decides it.
    pub fn of_birth(&self, sex: super::Sex, species: Id<super::SpeciesDef>) -> Option<bool> {
        match self {
            Self::Sex(wanted) => Some(*wanted == sex),
            Self::Species(wanted) => Some(*wanted == species),
            Self::Not(inner) => inner.of_birth(sex, species).map(|holds| !holds),
            _ => None,
        }
    }
}
