//! How a character means to spend their experience.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Content, Skill},
    engine::{Character, Player, SaveComponent},
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<Player, Training>()
        .save_component::<Training>("training")
        .save_component::<PartlyEarned>("partly_earned");
}

/// On a monster: this percent of its experience has been earned already, and its death gives only the rest.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PartlyEarned(pub u8);

/// How the pool is spent.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Training {
    pub by_hand: bool,
    /// `None` until the player changes the background's plan.
    pub own_plan: Option<Vec<Skill>>,
}

impl Training {
    pub fn plan<'a>(&'a self, character: &Character, content: &'a Content) -> &'a [Skill] {
        self.own_plan
            .as_deref()
            .unwrap_or(&content[character.background].plan)
    }
}
