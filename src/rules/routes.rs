//! Distance maps shared by every monster that heads for the same cell.

use bevy::platform::collections::HashMap;

use crate::{
    grid::{Cell, DistanceMap},
    model::Map,
};

/// No monster plans a longer walk than this.
const MAX_STEPS: u16 = 40;
const MAX_KEPT: usize = 32;

/// A cache of pure results, so what it holds never changes how a run goes.
#[derive(Default)]
pub struct Routes(HashMap<(Cell, bool), DistanceMap>);

impl Routes {
    pub fn to(&mut self, goal: Cell, through_doors: bool, map: &Map) -> &DistanceMap {
        if self.0.len() >= MAX_KEPT && !self.0.contains_key(&(goal, through_doors)) {
            self.forget();
        }
        self.0.entry((goal, through_doors)).or_insert_with(|| {
            let is_open = |cell| {
                if through_doors {
                    map.is_passable(cell)
                } else {
                    !map.is_solid(cell)
                }
            };
            DistanceMap::new(map.area(), [goal], MAX_STEPS, is_open)
        })
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }
}
