//! What a monster knows of the player.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    engine::{Monster, SaveComponent, ranges},
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<Monster, Awareness>()
        .register_required_components::<Monster, ColdTrail>()
        .save_checked_component::<Awareness>("awareness", |it| match *it {
            Awareness::Asleep { depth: count }
            | Awareness::Searching {
                patience: count, ..
            }
            | Awareness::Hunting {
                cold_for: count, ..
            } => ranges::within("a state of mind", ranges::AMOUNT, [count]),
            Awareness::Unaware | Awareness::Fleeing { .. } => Ok(()),
        })
        .save_component::<ColdTrail>("cold_trail")
        .save_component::<Dormant>("dormant")
        .save_component::<AtPeace>("at_peace");
}

/// Present with [`AwarenessPlugin`](crate::prelude::AwarenessPlugin). Without it, monsters stand still.
#[derive(Resource, Default)]
pub struct MonstersHaveMinds;

/// A monster's state of mind towards the player.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Awareness {
    /// Noise wears its sleep down.
    #[non_exhaustive]
    Asleep {
        /// The more is left, the less likely any noise is to wake it.
        depth: i32,
    },
    /// Awake and wandering.
    #[default]
    Unaware,
    /// Casting about where it heard something, or lost the trail.
    #[non_exhaustive]
    Searching {
        /// The place.
        near: Cell,
        /// The turns before it gives up.
        patience: i32,
    },
    /// Making for the player.
    #[non_exhaustive]
    Hunting {
        /// Where it believes the player to be.
        last_known: Cell,
        /// The turns since it last knew for sure.
        cold_for: i32,
    },
    /// Hurt or frightened, and running.
    #[non_exhaustive]
    Fleeing {
        /// Where it last knew the player to be.
        from: Cell,
    },
}

impl Awareness {
    pub(crate) fn hunting(at: Cell) -> Self {
        Self::Hunting {
            last_known: at,
            cold_for: 0,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Asleep { .. } => "asleep",
            Self::Unaware => "unaware",
            Self::Searching { .. } => "searching",
            Self::Hunting { .. } => "hunting",
            Self::Fleeing { .. } => "fleeing",
        }
    }

    /// Neither on the player's trail nor running from them.
    pub(crate) fn is_unroused(self) -> bool {
        !matches!(self, Self::Hunting { .. } | Self::Fleeing { .. })
    }

    pub(crate) fn is_asleep(self) -> bool {
        matches!(self, Self::Asleep { .. })
    }
}

/// The newest scent that a tracker has followed to its end, and will not take up again.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ColdTrail(pub u32);

/// Sleeps through every noise and alarm. Only an attack wakes it, or whichever feature laid it down.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dormant;

/// Has no quarrel with the player just now, and so does not begin a hunt. A blow or an alarm still starts one.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AtPeace;
