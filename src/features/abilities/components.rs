//! The time that talents and devices need between uses.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Id, ItemDef, TalentDef},
    engine::{Clock, Player, SaveComponent},
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<Player, Cooldowns>()
        .save_component::<Cooldowns>("cooldowns");
}

/// Something that needs time between uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cooling {
    Talent(Id<TalentDef>),
    /// Devices of one kind share their recharge.
    Device(Id<ItemDef>),
}

/// The round on which each is ready again.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cooldowns(Vec<(Cooling, u64)>);

impl Cooldowns {
    pub fn turns_left(&self, what: Cooling, clock: &Clock) -> u64 {
        let entry = self.0.iter().find(|&&(cooling, _)| cooling == what);
        entry.map_or(0, |&(_, ready)| ready.saturating_sub(clock.round))
    }

    pub fn start(&mut self, what: Cooling, turns: i32, clock: &Clock) {
        self.0.retain(|&(_, ready)| ready > clock.round);
        self.0.push((what, clock.round + turns.max(1) as u64));
    }
}
