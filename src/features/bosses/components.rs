//! How far a boss's fight has come.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Content, Id, MonsterDef, PhaseDef},
    engine::SaveComponent,
};

pub fn plugin(app: &mut App) {
    app.save_component::<Phase>("phase");
}

/// On a boss whose fight has begun. Healing never takes it back to an earlier one.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Phase {
    pub kind: Id<MonsterDef>,
    /// Counted from 1.
    pub number: u8,
}

impl Phase {
    /// This one and those before it.
    pub fn reached(self, content: &Content) -> impl Iterator<Item = &PhaseDef> {
        content[self.kind].phases().iter().take(self.number.into())
    }
}
