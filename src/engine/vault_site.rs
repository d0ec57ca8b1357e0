//! What a floor keeps of how it was built.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::{Area, Cell};

/// Where a vault lies: its first cell and its last.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct VaultSite(Cell, Cell);

impl VaultSite {
    pub fn new(
        Area {
            corner,
            width,
            height,
        }: Area,
    ) -> Self {
        Self(
            corner,
            Cell::new(corner.x + width - 1, corner.y + height - 1),
        )
    }

    pub fn area(&self) -> Area {
        Area::new(self.0, self.1.x - self.0.x + 1, self.1.y - self.0.y + 1)
    }
}
