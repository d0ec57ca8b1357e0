//! Which creature each letter of a scenario's map stands for.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::engine::Uid;

/// The creature that each letter of the map stood for. `None` for a ghost that did not rise.
#[derive(Resource, Clone, Debug, Default)]
pub struct Cast(pub(super) BTreeMap<char, Option<Uid>>);

impl Cast {
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.0.keys().copied()
    }

    pub fn find(&self, world: &mut World, letter: char) -> Option<Entity> {
        let wanted = (*self.0.get(&letter)?)?;
        let mut creatures = world.query::<(Entity, &Uid)>();
        creatures
            .iter(world)
            .find(|&(_, &uid)| uid == wanted)
            .map(|(entity, _)| entity)
    }
}
