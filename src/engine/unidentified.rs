//! What books and ter'angreal look like until they are identified.

use std::collections::BTreeMap;

use bevy::prelude::*;
use rand::seq::SliceRandom;
use serde::{Deserialize, Deserializer, Serialize};

use super::Stream;
use crate::content::{Book, Content, Id, ItemDef, Look};

/// The kinds of item that are not yet known, and which guise each wears in this run.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unidentified(#[serde(deserialize_with = "unchecked")] BTreeMap<Id<ItemDef>, usize>);

/// Every kind is dealt a guise, met or not, so these ids must not keep the content from dropping one.
fn unchecked<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<Id<ItemDef>, usize>, D::Error> {
    let guises = BTreeMap::<String, usize>::deserialize(from)?;
    Ok(guises
        .into_iter()
        .map(|(name, guise)| (Id::new(&name).substituted(), guise))
        .collect())
}

impl Unidentified {
    pub fn dealt(content: &Content, seed: u64) -> Self {
        let mut rng = Stream::Unidentified.generator(seed, &[]);
        let mut deal = |guises: usize, is_dealt: fn(&ItemDef) -> bool| {
            let mut guises: Vec<_> = (0..guises).collect();
            guises.shuffle(&mut rng);
            let kinds = content.items.iter().filter(move |(_, item)| is_dealt(item));
            kinds.map(|(id, _)| id).zip(guises.into_iter().cycle())
        };
        let relics = deal(content.rules.relics.guises.len(), |item| {
            item.relic.is_some()
        });
        Self(
            relics
                .chain(deal(content.books.covers.len(), |item| item.book.is_some()))
                .collect(),
        )
    }

    pub fn hides(&self, kind: Id<ItemDef>) -> bool {
        self.0.contains_key(&kind)
    }

    /// The name and look that an unknown kind goes by.
    pub fn of<'a>(&self, kind: Id<ItemDef>, content: &'a Content) -> Option<&'a (String, Look)> {
        let guises = match content[kind].book {
            Some(Book::Tome) => std::slice::from_ref(&content.books.tome.guise),
            Some(_) => &content.books.covers,
            None => &content.rules.relics.guises,
        };
        guises.get(self.0.get(&kind)? % guises.len().max(1))
    }

    pub fn look(&self, kind: Id<ItemDef>, content: &Content) -> Look {
        self.of(kind, content)
            .map_or(content[kind].look, |&(_, look)| look)
    }

    /// Says whether it was unknown.
    pub fn reveal(&mut self, kind: Id<ItemDef>) -> bool {
        self.0.remove(&kind).is_some()
    }
}
