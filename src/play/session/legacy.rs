//! Keeps what outlives a character, their monster memory and bones, in step with the home.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use crate::{
    content::{Content, Fault},
    engine::{Bones, EventKind, GameEvent, MonsterMemory},
    store::{Home, bones, memory::MemoryFile},
};

/// Cheap to clone, so that the thread which saves can carry one.
#[derive(Clone, Debug, Default)]
pub struct MemoryWriter(Option<Arc<Mutex<MemoryFile>>>);

impl MemoryWriter {
    /// With what the home remembers. With no home, nothing is remembered or kept.
    pub fn open(
        home: Option<&Home>,
        content: &Content,
        warnings: &mut Vec<Fault>,
    ) -> (Self, MonsterMemory) {
        let Some((file, memory, warning)) = home.map(|it| MemoryFile::open(it, content)) else {
            return Default::default();
        };
        warnings.extend(warning);
        (Self(Some(Arc::new(Mutex::new(file)))), memory)
    }

    /// Returns a warning if a damaged file had to be set aside.
    pub fn write(&self, memory: &MonsterMemory) -> Result<Option<Fault>, Fault> {
        let file = self.0.as_ref().and_then(|file| file.lock().ok());
        file.map_or(Ok(None), |mut file| file.update(memory))
    }
}

/// The changes that a run makes to the bones folder. One that fails waits for the next try.
#[derive(Debug, Default)]
pub struct BonesWriter {
    home: Option<Home>,
    unwritten: VecDeque<EventKind>,
    /// The character's own bones.
    pub left: Option<Bones>,
}

impl BonesWriter {
    pub fn new(home: Option<&Home>) -> Self {
        Self {
            home: home.cloned(),
            ..Self::default()
        }
    }

    /// Says whether any of these events changes the folder.
    pub fn note(&mut self, events: &[GameEvent]) -> bool {
        let before = self.unwritten.len();
        for event in events.iter().filter(|_| self.home.is_some()) {
            match &event.kind {
                EventKind::LeftBones(left) => self.left = Some(Bones::clone(left)),
                EventKind::WillReturn(_) | EventKind::WasLaidToRest(_) | EventKind::Avenged(..) => {
                }
                _ => continue,
            }
            self.unwritten.push_back(event.kind.clone());
        }
        self.unwritten.len() > before
    }

    /// For events that are being played over again, and may have been written the first time.
    pub fn note_again(&mut self, events: &[GameEvent], content: &Content) {
        self.note(events);
        let Some(home) = &self.home else { return };
        self.unwritten.retain(|change| {
            !matches!(change, EventKind::WillReturn(it) if bones::has_returned(home, content, it))
        });
    }

    pub fn write(&mut self, content: &Content) -> Result<(), Fault> {
        while let (Some(home), Some(change)) = (&self.home, self.unwritten.front()) {
            match change {
                EventKind::LeftBones(left) => bones::bury(home, left),
                EventKind::WillReturn(stronger) => bones::strengthen(home, content, stronger),
                EventKind::WasLaidToRest(gone) | EventKind::Avenged(gone, _) => {
                    bones::lay_to_rest(home, content, gone)
                }
                _ => Ok(()),
            }?;
            self.unwritten.pop_front();
        }
        Ok(())
    }
}
