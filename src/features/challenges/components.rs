//! The challenges that a character has taken.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{ChallengeDef, Content, Hardship, Id},
    engine::SaveComponent,
};

pub fn plugin(app: &mut App) {
    app.save_component::<Challenges>("challenges");
}

/// On a player who has taken any.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Challenges(pub BTreeSet<Id<ChallengeDef>>);

impl Challenges {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn give_to(&self, player: &mut EntityWorldMut) {
        if !self.is_empty() {
            player.insert(self.clone());
        }
    }

    pub fn hardships(&self, content: &Content) -> impl Iterator<Item = Hardship> {
        self.0
            .iter()
            .flat_map(|&it| &content[it].hardships)
            .copied()
    }

    pub fn has(&self, content: &Content, hardship: Hardship) -> bool {
        self.hardships(content).any(|it| it == hardship)
    }

    /// How many times as often wanderers come. The harshest challenge counts.
    pub fn wanderer_rate(&self, content: &Content) -> i32 {
        let rates = self.hardships(content).filter_map(|it| match it {
            Hardship::Wanderers(times) => Some(times),
            _ => None,
        });
        rates.max().unwrap_or(1)
    }

    /// The percent that they add to the score.
    pub fn bonus(&self, content: &Content) -> u32 {
        self.0
            .iter()
            .map(|&it| content[it].score.unsigned_abs())
            .sum()
    }
}
