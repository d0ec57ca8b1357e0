//! The Power's part of a run's JSON report.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    content::Standing,
    engine::Run,
    features::embrace::components::{Schooling, Strain, Taint},
};

#[derive(Debug, Serialize)]
pub struct PowerReport {
    standing: Standing,
    saidin_cleansed: bool,
    strain: u8,
    /// In whole pools of mana.
    taint: i32,
}

impl PowerReport {
    pub fn of(world: &World, player: Entity) -> Option<Self> {
        Some(Self {
            standing: world.get::<Schooling>(player)?.standing,
            saidin_cleansed: world.get_resource::<Run>()?.saidin_cleansed,
            strain: world.get::<Strain>(player).map_or(0, |it| it.0),
            taint: world.get::<Taint>(player)?.0 / Taint::POOL,
        })
    }
}
