//! A list that only grows, and whose copies share what they have in common.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const PAGE_LENGTH: usize = 512;

/// Each autosave takes a copy of a run's actions to another thread, and so copies one page at most.
#[derive(Clone, Debug)]
pub struct Ledger<T> {
    /// All but the last are full.
    pages: Vec<Arc<Vec<T>>>,
}

impl<T: Clone> Ledger<T> {
    pub fn new() -> Self {
        Self { pages: Vec::new() }
    }

    pub fn len(&self) -> usize {
        let length = |last: &Arc<Vec<T>>| (self.pages.len() - 1) * PAGE_LENGTH + last.len();
        self.pages.last().map_or(0, length)
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.pages
            .get(index / PAGE_LENGTH)?
            .get(index % PAGE_LENGTH)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter())
    }

    pub fn push(&mut self, entry: T) {
        match self.pages.last_mut().filter(|it| it.len() < PAGE_LENGTH) {
            Some(page) => {
                let page = Arc::make_mut(page);
                // Growing by doubling could leave a full page with twice the room that it needs.
                page.reserve_exact(PAGE_LENGTH - page.len());
                page.push(entry);
            }
            None => self.pages.push(Arc::new(vec![entry])),
        }
    }
}

impl<T: Serialize> Serialize for Ledger<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.pages.iter().flat_map(|page| page.iter()))
    }
}

impl<'de, T: Clone + Deserialize<'de>> Deserialize<'de> for Ledger<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = Vec::deserialize(deserializer)?;
        let pages = entries.chunks(PAGE_LENGTH).map(<[T]>::to_vec);
        Ok(Self {
            pages: pages.map(Arc::new).collect(),
        })
    }
}
