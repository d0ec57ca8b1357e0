//! How the player has arranged the hotbar.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::HOTBAR_PLACES,
    engine::{SaveComponent, Shortcut},
};

pub fn plugin(app: &mut App) {
    app.save_component::<Hotbar>("hotbar");
}

/// What is in each place, from the first.
pub type Places = [Option<Shortcut>; HOTBAR_PLACES as usize];

/// A player who has arranged nothing has none.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hotbar {
    pub arranged: Places,
    /// Taken off, and not to come back by themselves.
    pub removed: Vec<Shortcut>,
}

impl Hotbar {
    /// Whatever of the character's `own` has no place takes the first that is free, or that a forgotten spell has left.
    pub fn filled(&self, own: &[Shortcut]) -> Places {
        let mut unplaced = own
            .iter()
            .copied()
            .filter(|&it| !self.arranged.contains(&Some(it)) && !self.removed.contains(&it));
        self.arranged.map(|place| {
            place
                .filter(|it| !matches!(it, Shortcut::Spell(_)) || own.contains(it))
                .or_else(|| unplaced.next())
        })
    }

    /// A talent that comes and goes keeps its place meanwhile, and does not show.
    pub fn shown(&self, own: &[Shortcut]) -> Places {
        self.filled(own)
            .map(|place| place.filter(|it| matches!(it, Shortcut::Item(_)) || own.contains(it)))
    }
}
