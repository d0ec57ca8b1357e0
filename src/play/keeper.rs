//! Keeps a run's monster memory in step with the home's.

use std::sync::{Arc, Mutex};

use crate::{
    content::Fault,
    model::MonsterMemory,
    store::{Home, memory::MemoryFile},
};

/// Cheap to clone, so that the thread which saves can carry one.
#[derive(Clone, Debug, Default)]
pub struct MemoryKeeper(Option<Arc<Mutex<MemoryFile>>>);

impl MemoryKeeper {
    /// With what the home remembers. With no home, nothing is remembered or kept.
    pub fn open(home: Option<&Home>, warnings: &mut Vec<Fault>) -> (Self, MonsterMemory) {
        let Some((file, memory, warning)) = home.map(MemoryFile::open) else {
            return Default::default();
        };
        warnings.extend(warning);
        (Self(Some(Arc::new(Mutex::new(file)))), memory)
    }

    /// Returns whatever went wrong, which never stops play.
    pub fn keep(&self, memory: &MonsterMemory) -> Option<Fault> {
        let mut file = self.0.as_ref()?.lock().ok()?;
        file.update(memory).unwrap_or_else(Some)
    }
}
