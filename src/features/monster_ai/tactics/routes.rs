//! Distance maps shared by every monster that heads for the same cell in the same way.

use bevy::platform::collections::HashMap;

use crate::{
    engine::{Gait, Map},
    grid::{Cell, DistanceMap},
};

const MAX_KEPT: usize = 64;

/// How long a walk a monster plans.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Walk {
    Short,
    /// Back to its post, however far it has been led or sent. A boss must be found in its room.
    Home,
}

impl Walk {
    fn most_steps(self) -> u16 {
        match self {
            Self::Short => 40,
            Self::Home => 1_000,
        }
    }
}

/// A cache of pure results, so what it holds never changes how a run goes.
#[derive(Default)]
pub struct Routes(HashMap<(Cell, Gait, Walk), DistanceMap>);

impl Routes {
    /// The distances to `goal`, worked out as far as `walker` needs them.
    pub fn between(
        &mut self,
        walker: Cell,
        goal: Cell,
        gait: Gait,
        walk: Walk,
        map: &Map,
    ) -> &DistanceMap {
        if self.0.len() >= MAX_KEPT && !self.0.contains_key(&(goal, gait, walk)) {
            self.forget();
        }
        let route = self
            .0
            .entry((goal, gait, walk))
            .or_insert_with(|| DistanceMap::unspread(map.area(), [goal]));
        route.spread(walk.most_steps(), Some(walker), |cell| {
            map.leads_through(cell, gait)
        });
        route
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }
}
