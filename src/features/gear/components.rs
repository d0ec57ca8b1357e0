//! Gear that will not come off.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::Slot,
    engine::{Clock, Equipment, SaveComponent},
};

pub fn plugin(app: &mut App) {
    app.save_component::<Clinging>("clinging");
}

/// The round on which what is in each slot lets go.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clinging(pub BTreeMap<Slot, u64>);

impl Clinging {
    pub fn turns_left(&self, slot: Slot, equipment: &Equipment, clock: &Clock) -> u64 {
        let until = self
            .0
            .get(&slot)
            .filter(|_| equipment.slots.contains_key(&slot));
        until.map_or(0, |it| it.saturating_sub(clock.round))
    }
}
