//! Which components are saved, and one entity as a file holds it.

use std::{borrow::Cow, collections::BTreeMap, panic, sync::Arc};

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::{RawValue, to_raw_value};

use crate::content::Content;

/// Makes components part of the saved game.
pub trait SaveComponent {
    /// Saves this component under `name`, on the player and on whatever is on a floor. It then outlasts a
    /// change of floor and a reload of the files, and counts in the hashes that verify a replay.
    ///
    /// It must be written the same way each time, so hold no `Entity` and no `HashMap` in it. The
    /// game's own names never have a dot in them, so a name such as `"calm.state"` is always free.
    ///
    /// # Panics
    ///
    /// If the name is taken, and on saving if the component cannot be written as JSON.
    fn save_component<C: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self {
        self.save_checked_component::<C>(name, |_| Ok(()))
    }

    /// As [`Self::save_component`], and a save does not open if `check` finds fault with the component in it.
    fn save_checked_component<C: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
        check: fn(&C) -> Result<(), String>,
    ) -> &mut Self;
}

impl SaveComponent for App {
    fn save_checked_component<C: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
        check: fn(&C) -> Result<(), String>,
    ) -> &mut Self {
        let unreadable = move |error| format!("its component {name:?} cannot be read: {error}");
        let codec = Codec {
            name,
            write: |entity| entity.get::<C>().map(to_raw_value),
            check: Box::new(move |json| {
                check(&serde_json::from_str(json.get()).map_err(unreadable)?)
            }),
            salvage: |json, content| {
                to_raw_value(&content.salvaged::<C>(serde_json::from_str(json.get()).ok()?)?).ok()
            },
            insert: |json, entity| {
                serde_json::from_str::<C>(json.get()).map(|it| _ = entity.insert(it))
            },
        };
        let mut saved = self.world_mut().get_resource_or_init::<SavedComponents>();
        assert!(
            saved.codec(name).is_none(),
            "two components are saved as {name:?}"
        );
        saved.0.push(Arc::new(codec));
        self
    }
}

struct Codec {
    name: &'static str,
    write: fn(EntityRef) -> Option<serde_json::Result<Box<RawValue>>>,
    check: Box<dyn Fn(&RawValue) -> Result<(), String> + Send + Sync>,
    salvage: fn(&RawValue, &Content) -> Option<Box<RawValue>>,
    insert: fn(&RawValue, &mut EntityWorldMut) -> serde_json::Result<()>,
}

/// Every kind of component that is saved. They are restored in this order, the engine's first.
#[derive(Resource, Clone, Default)]
pub struct SavedComponents(Vec<Arc<Codec>>);

impl SavedComponents {
    fn codec(&self, name: &str) -> Option<&Codec> {
        self.0.iter().map(|it| &**it).find(|it| it.name == name)
    }

    pub(super) fn record(&self, entity: EntityRef) -> Record {
        let write = |codec: &Arc<Codec>| {
            let json = (codec.write)(entity)?
                .unwrap_or_else(|error| panic!("{:?} cannot be saved: {error}", codec.name));
            Some((codec.name.into(), json))
        };
        Record(self.0.iter().filter_map(write).collect())
    }

    pub(super) fn spawn(&self, record: &Record, world: &mut World) {
        // Each insertion makes an archetype. Unless those are disabled, every query would
        // match hundreds of them, and step over them ever after.
        let mut entity = world.spawn(Disabled);
        for codec in &self.0 {
            if let Some(json) = record.0.get(codec.name) {
                // Whatever came from a file has been checked, so none of it is left out.
                (codec.insert)(json, &mut entity).ok();
            }
        }
        entity.remove::<Disabled>();
    }

    /// The name of a component in it that this program does not know, if there is one.
    pub(super) fn stranger<'a>(&self, record: &'a Record) -> Option<&'a str> {
        record
            .0
            .keys()
            .map(|it| &**it)
            .find(|name| self.codec(name).is_none())
    }

    /// A component that cannot do without something that is gone is left out. Without what it is, so is the entity.
    pub(super) fn salvaged(&self, record: &Record, content: &Content) -> Option<Record> {
        const KINDS: [&str; 2] = ["monster", "item"];
        let mut kept = record.clone();
        kept.0.retain(|name, json| {
            self.codec(name).is_none_or(|codec| {
                (codec.salvage)(json, content)
                    .map(|it| *json = it)
                    .is_some()
            })
        });
        let is_bare = kept.0.keys().all(|it| matches!(&**it, "uid" | "position"));
        (!is_bare && KINDS.iter().all(|it| kept.has(it) == record.has(it))).then_some(kept)
    }

    pub(super) fn check(&self, record: &Record) -> Result<(), String> {
        self.0.iter().try_for_each(|codec| {
            record
                .0
                .get(codec.name)
                .map_or(Ok(()), |json| (codec.check)(json))
        })
    }
}

/// The saved components of one entity, by name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record(BTreeMap<Cow<'static, str>, Box<RawValue>>);

impl Record {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn read<C: DeserializeOwned>(&self, name: &str) -> Option<C> {
        serde_json::from_str(self.0.get(name)?.get()).ok()
    }
}
