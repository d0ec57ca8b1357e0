//! Stores of the Power that need no Source.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{Id, ItemDef};

/// The wells that a character has opened. Those of one kind share a store.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wells {
    pub open: Option<Id<ItemDef>>,
    pub stores: BTreeMap<Id<ItemDef>, i32>,
}

impl Wells {
    /// The mana in the open well.
    pub fn mana(&self) -> Option<i32> {
        self.stores.get(&self.open?).copied()
    }
}
