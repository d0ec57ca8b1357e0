//! Gateways between floors.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    engine::{FloorId, SaveComponent, ranges},
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.save_checked_component::<Weaving>("weaving", |it| {
        ranges::within("a duration", ranges::AMOUNT, [it.turns]).and(ranges::check_floor(it.to))
    })
    .save_checked_component::<Gateway>("gateway", |it| {
        ranges::check_floor(it.stands.0).and(ranges::check_floor(it.leads_to.0))
    });
}

/// A gateway that is being woven.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Weaving {
    pub to: FloorId,
    pub turns: i32,
}

/// The gateway that the player last came through, which leads back once.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gateway {
    pub stands: (FloorId, Cell),
    pub leads_to: (FloorId, Cell),
}
