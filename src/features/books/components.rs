//! Study that is under way.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Id, SpellDef},
    engine::{SaveComponent, ranges},
};

pub fn plugin(app: &mut App) {
    app.save_checked_component::<Memorising>("memorising", |it| {
        ranges::within("a duration", ranges::AMOUNT, [it.turns])
    });
}

/// A spell that is being learnt.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Memorising {
    pub spell: Id<SpellDef>,
    pub turns: i32,
}
