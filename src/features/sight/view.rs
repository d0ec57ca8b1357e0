//! The lights that the character can see.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::components::Lamp;
use crate::{
    content::Light,
    engine::{Position, Sight},
    grid::Cell,
};

#[derive(SystemParam)]
pub struct SeenLamps<'w, 's> {
    sight: Res<'w, Sight>,
    lamps: Query<'w, 's, (&'static Position, &'static Lamp)>,
}

impl SeenLamps<'_, '_> {
    /// Those that spells have left.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Light)> {
        self.lamps
            .iter()
            .filter(|(at, _)| self.sight.seen.has(at.0))
            .map(|(at, lamp)| (at.0, lamp.0))
    }
}
