//! Definitions of one kind, by id.

use std::{fmt, marker::PhantomData, sync::Arc};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};

use super::{Definition, Id};

/// Definitions in the order of their file, which is the order of menus and of random draws.
#[derive(Clone, Debug)]
pub struct Table<T> {
    /// Shared, since a scenario that adds a monster copies all of the content.
    entries: Vec<(Id<T>, Arc<T>)>,
    /// Where each is among the entries, by the serial number of its id. Past their end if it is not among them.
    positions: Vec<u32>,
}

impl<T> Table<T> {
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        Some(&self.entries.get(self.position(id)?)?.1)
    }

    fn position(&self, id: Id<T>) -> Option<usize> {
        self.positions.get(id.serial()).map(|&it| it as usize)
    }

    /// The id with this name, if it is defined.
    pub fn find(&self, name: &str) -> Option<Id<T>> {
        self.ids().find(|id| id.as_str() == name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.entries
            .iter()
            .map(|(id, definition)| (*id, &**definition))
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + Clone {
        self.iter().map(|(id, _)| id)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, definition)| definition)
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut T>
    where
        T: Clone,
    {
        self.entries
            .iter_mut()
            .map(|(_, definition)| Arc::make_mut(definition))
    }

    /// Adds the entries of `other`, each replacing any of the same id.
    pub fn overlay(&mut self, other: Self) {
        for (id, definition) in other.entries {
            self.insert(id, definition);
        }
    }

    pub(crate) fn insert(&mut self, id: Id<T>, definition: impl Into<Arc<T>>) {
        if let Some(entry) = self.position(id).and_then(|it| self.entries.get_mut(it)) {
            entry.1 = definition.into();
        } else {
            self.positions
                .resize(self.positions.len().max(id.serial() + 1), u32::MAX);
            self.positions[id.serial()] = self.entries.len() as u32;
            self.entries.push((id, definition.into()));
        }
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            positions: Vec::new(),
        }
    }
}

impl<'de, T: Definition + Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

/// Reads a map by hand, to keep its order.
struct Entries<T>(PhantomData<T>);

impl<'de, T: Definition + Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Table<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a map from each {} id to its definition", T::KIND)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Table<T>, A::Error> {
        let mut table = Table::default();
        while let Some(id) = map.next_key::<Id<T>>()? {
            table.insert(id, map.next_value::<T>()?);
        }
        Ok(table)
    }
}
