//! Definitions of one kind, by id.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};

use super::{Definition, Id};

/// Definitions in the order of their file, which is the order of menus and of random draws.
#[derive(Clone, Debug)]
pub struct Table<T> {
    entries: Vec<(Id<T>, T)>,
    /// Where each is among the entries, by the serial number of its id.
    positions: Vec<Option<usize>>,
}

impl<T> Table<T> {
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        Some(&self.entries[self.position(id)?].1)
    }

    fn position(&self, id: Id<T>) -> Option<usize> {
        *self.positions.get(id.serial())?
    }

    /// The id with this name, if it is defined.
    pub fn find(&self, name: &str) -> Option<Id<T>> {
        self.ids().find(|id| id.as_str() == name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.entries
            .iter()
            .map(|(id, definition)| (*id, definition))
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + Clone {
        self.iter().map(|(id, _)| id)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, definition)| definition)
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|(_, definition)| definition)
    }

    /// Adds the entries of `other`, each replacing any of the same id.
    pub fn overlay(&mut self, other: Self) {
        for (id, definition) in other.entries {
            self.insert(id, definition);
        }
    }

    pub(crate) fn insert(&mut self, id: Id<T>, definition: T) {
        if let Some(position) = self.position(id) {
            self.entries[position].1 = definition;
        } else {
            self.positions
                .resize(self.positions.len().max(id.serial() + 1), None);
            self.positions[id.serial()] = Some(self.entries.len());
            self.entries.push((id, definition));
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
            table.insert(id, map.next_value()?);
        }
        Ok(table)
    }
}
