//! A character's place in a faction.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{FactionDef, Id, ItemDef},
    engine::{SaveComponent, ranges},
};

pub fn plugin(app: &mut App) {
    app.save_checked_component::<Membership>("membership", |it| {
        ranges::within("a count", ranges::SIGNED, it.owed.values().copied())?;
        ranges::within("a rank", ranges::LEVEL, [it.rank])?;
        ranges::within("a time", ranges::TIME, [it.reported_on])
    });
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Membership {
    pub faction: Id<FactionDef>,
    /// Counted from 0, which is a pupil's.
    pub rank: usize,
    /// The round on which the member was last in the town.
    pub reported_on: u64,
    /// How many of each object of power the faction knows the member to have taken.
    pub owed: BTreeMap<Id<ItemDef>, i32>,
}
