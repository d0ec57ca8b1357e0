//! Saving the components that other crates add.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Makes components part of the saved game.
pub trait SaveComponent {
    /// Saves this component under `name`, on the player and on monsters. It then outlasts a
    /// change of floor and a reload of the files, and counts in the hashes that verify a replay.
    ///
    /// It must be written the same way each time, so hold no `Entity` and no `HashMap` in it.
    ///
    /// # Panics
    ///
    /// If the name is taken, and on saving if the component cannot be written as JSON.
    fn save_component<C: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self;
}

impl SaveComponent for App {
    fn save_component<C: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self {
        let codec = Codec {
            write: |entity| entity.get::<C>().map(serde_json::to_value),
            check: |value| C::deserialize(value).map(drop),
            insert: |value, entity| C::deserialize(value).map(|it| _ = entity.insert(it)),
        };
        let mut codecs = self.world_mut().get_resource_or_init::<Codecs>();
        assert!(
            codecs.0.insert(name, codec).is_none(),
            "two components are saved as {name:?}"
        );
        self
    }
}

#[derive(Clone, Copy)]
struct Codec {
    write: fn(EntityRef) -> Option<serde_json::Result<Value>>,
    check: fn(&Value) -> serde_json::Result<()>,
    insert: fn(&Value, &mut EntityWorldMut) -> serde_json::Result<()>,
}

#[derive(Resource, Default)]
struct Codecs(BTreeMap<&'static str, Codec>);

fn codec(world: &World, name: &str) -> Option<Codec> {
    world.get_resource::<Codecs>()?.0.get(name).copied()
}

/// One entity's components of that kind, by name.
pub(super) type Added = BTreeMap<String, Value>;

pub(super) fn capture(world: &World, entity: EntityRef) -> Added {
    let codecs = world
        .get_resource::<Codecs>()
        .into_iter()
        .flat_map(|it| &it.0);
    codecs
        .filter_map(|(&name, codec)| {
            let value = (codec.write)(entity)?;
            Some((
                name.into(),
                value.unwrap_or_else(|error| panic!("{name:?} cannot be saved: {error}")),
            ))
        })
        .collect()
}

/// Whatever came from a file has passed [`check`], so none of it is left out.
pub(super) fn restore(added: &Added, entity: &mut EntityWorldMut) {
    for (name, value) in added {
        if let Some(codec) = codec(entity.world(), name) {
            (codec.insert)(value, entity).ok();
        }
    }
}

pub(super) fn check(added: &Added, world: &World) -> Result<(), String> {
    added.iter().try_for_each(|(name, value)| {
        let codec = codec(world, name).ok_or_else(|| {
            format!("it has the component {name:?}, from a plugin that this program lacks")
        })?;
        (codec.check)(value)
            .map_err(|error| format!("its component {name:?} cannot be read: {error}"))
    })
}
