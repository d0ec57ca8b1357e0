//! What sets one monster of a floor apart from others of its kind.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Id, PackRules, StatusDef},
    grid::Cell,
};

/// The strongest of its pack. It bears this status for life, and leads the rest.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Elite(pub Id<StatusDef>);

/// The two places that a monster walks between while nothing disturbs it. For a guard they are the same.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route(pub Cell, pub Cell);

impl Route {
    pub fn post(cell: Cell) -> Self {
        Self(cell, cell)
    }

    pub fn is_a_post(self) -> bool {
        self.0 == self.1
    }

    /// It goes by the clock, so that a watcher can time it.
    pub fn goal(self, rules: &PackRules, round: u64) -> Cell {
        if (round / rules.turns_per_leg as u64).is_multiple_of(2) {
            self.1
        } else {
            self.0
        }
    }

    pub fn turns_until_turning(rules: &PackRules, round: u64) -> u64 {
        rules.turns_per_leg as u64 - round % rules.turns_per_leg as u64
    }
}
