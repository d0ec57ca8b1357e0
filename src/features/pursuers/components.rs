//! How near a region's pursuer is to rising, and where it is once it has.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Content, Id, Pursuer, RegionDef},
    engine::{FloorId, Run, SaveComponent, ranges},
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.save_checked_component::<Pursuit>("pursuit", |it| {
        let (Pursuit::Stirring(count)
        | Pursuit::Hunting {
            turns_left: count, ..
        }) = *it;
        ranges::within("a pursuit", ranges::AMOUNT, [count])
    })
    .save_component::<PursuedIn>("pursued_in");
}

/// On the player, who always knows all of it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pursuit {
    /// It rises when this reaches its `rouses_at`.
    Stirring(i32),
    Hunting {
        at: Cell,
        turns_left: i32,
    },
}

/// On the player: the region whose pursuer their [`Pursuit`] is of.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PursuedIn(pub Id<RegionDef>);

/// The pursuer of the floor that the player is on. None follows into a dream.
pub fn pursuer_of<'a>(content: &'a Content, run: &Run) -> Option<&'a Pursuer> {
    matches!(run.floor, FloorId::Dungeon(_))
        .then(|| content.region_at(run.depth_on_road()).pursuer.as_ref())?
}
