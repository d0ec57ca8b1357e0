//! What the shops hold.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::{Item, SaveComponent, ranges};

pub fn plugin(app: &mut App) {
    app.save_checked_component::<Stock>("stock", |it| {
        let wares = || it.wares.iter();
        ranges::within(
            "a count",
            ranges::AMOUNT,
            wares().flat_map(|it| [it.lot.count, it.left]),
        )?;
        ranges::within("a price", ranges::GOLD, wares().map(|it| it.price))?;
        ranges::within("a depth", ranges::DEPTH, [it.depth])
    });
}

/// What a shopkeeper has for sale.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Stock {
    /// The deepest floor that had been reached when it was laid in.
    pub depth: i32,
    pub wares: Vec<Ware>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ware {
    /// What one purchase brings, and how many purchases are left.
    pub lot: Item,
    pub left: i32,
    pub price: i32,
    /// The keeper takes it for a trinket, and so must the buyer.
    pub is_trinket: bool,
    /// The player sold it here, and can have it back as it was, for what they were paid.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_sold: bool,
}
