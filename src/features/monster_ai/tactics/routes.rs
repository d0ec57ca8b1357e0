//! Distance maps shared by every monster that heads for the same cell in the same way.

use bevy::platform::collections::HashMap;

use crate::{
    engine::{Gait, Map},
    grid::{Cell, DistanceMap},
};

/// No monster plans a longer walk than this.
const MAX_STEPS: u16 = 40;
const MAX_KEPT: usize = 64;

/// A cache of pure results, so what it holds never changes how a run goes.
#[derive(Default)]
pub struct Routes(HashMap<(Cell, Gait), DistanceMap>);

impl Routes {
    /// The distances to `goal`, worked out as far as `walker` needs them.
    pub fn between(&mut self, walker: Cell, goal: Cell, gait: Gait, map: &Map) -> &DistanceMap {
        if self.0.len() >= MAX_KEPT && !self.0.contains_key(&(goal, gait)) {
            self.forget();
        }
        let route = self
            .0
            .entry((goal, gait))
            .or_insert_with(|| DistanceMap::unspread(map.area(), [goal]));
        route.spread(MAX_STEPS, Some(walker), |cell| {
            map.leads_through(cell, gait)
        });
        route
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }
}
