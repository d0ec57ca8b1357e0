//! What a session writes, and when: each action, a save now and then, and the record at the end.

use std::{path::PathBuf, sync::Arc, thread};

use bevy::prelude::*;

use super::{Ending, Session, Storage};
use crate::{
    content::{Fault, say},
    engine::{
        MonsterMemory, Snapshot,
        view::{Log, consult},
    },
    features::character::view::{character_standing, epitaph::Epitaph},
    store::{Checkpoint, SaveSlot, SavedRun, Start, hall},
};

impl Session {
    /// Trouble with files that has not yet been shown. It never stops play.
    pub fn take_warnings(&mut self) -> Vec<Fault> {
        if self
            .saving
            .as_ref()
            .is_some_and(thread::JoinHandle::is_finished)
        {
            self.await_save();
        }
        std::mem::take(&mut self.warnings)
    }

    /// What the run's files are named after, if it has any.
    pub fn run_id(&self) -> Option<&str> {
        self.slot.as_deref().map(SaveSlot::id)
    }

    /// Whether the run would reopen just as it stands, even if the last save failed.
    pub fn is_journalled(&self) -> bool {
        self.journal
            .as_ref()
            .is_some_and(|it| it.has_all_of(&self.recording))
    }

    pub(super) fn warn<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.warnings.push(fault)).ok()
    }

    /// Waits for any save in progress, and says whether all is well with it.
    pub(super) fn await_save(&mut self) -> bool {
        let Some(saving) = self.saving.take() else {
            return true;
        };
        let result = saving
            .join()
            .unwrap_or_else(|_| Err(Fault::new("saves", "saving broke off")));
        self.warn(result)
            .map(|warnings| self.warnings.extend(warnings))
            .is_some()
    }

    /// The run's slot, if it is to be saved. One that could not be claimed is tried for again.
    fn slot(&mut self) -> Result<Option<Arc<SaveSlot>>, Fault> {
        if let (Storage::Everything(home), None) = (&self.storage, &self.slot) {
            self.slot = Some(Arc::new(SaveSlot::fresh(home)?));
        }
        Ok(self.slot.clone())
    }

    pub(super) fn checkpoint(&mut self, state: &Snapshot) {
        let (actions, checkpoints) = (
            self.recording.actions.len(),
            &mut self.recording.checkpoints,
        );
        if checkpoints
            .last()
            .is_none_or(|last| last.actions != actions)
        {
            checkpoints.push(Checkpoint {
                actions,
                turn: state.turn(),
                hash: state.hash(),
            });
        }
    }

    /// It warns when the journal falls behind, and not again for each action after that.
    pub(super) fn write_journal(&mut self, has_ended: bool) {
        let Some(journal) = &mut self.journal else {
            return;
        };
        let failure = journal.catch_up(&self.recording, has_ended).err();
        let was_failing = std::mem::replace(&mut self.is_journal_failing, failure.is_some());
        self.warnings.extend(failure.filter(|_| !was_failing));
    }

    pub(super) fn write_bones(&mut self, world: &World) {
        let result = self.bones.write(world.resource());
        self.warn(result);
    }

    pub(super) fn write_memory(&mut self, world: &World) -> Result<(), Fault> {
        self.await_save();
        self.warnings.extend(self.memory.write(world.resource())?);
        Ok(())
    }

    /// Hashes the state and starts saving it on another thread, and says whether all is well so far.
    ///
    /// A journal needs a save to follow from, so the save that begins one is waited for.
    pub(super) fn save(&mut self, world: &mut World) -> bool {
        let state = Snapshot::capture(world);
        self.checkpoint(&state);
        self.write_bones(world);
        let claimed = self.slot();
        let slot = match self.warn(claimed) {
            Some(Some(slot)) => slot,
            unneeded => return unneeded.is_some(),
        };
        let label = consult(world, |knowledge| {
            let (name, depth) = (&knowledge.me.character.name, knowledge.run.floor.depth());
            say!(
                knowledge,
                "session.save_label",
                name,
                standing = character_standing(knowledge),
                depth
            )
        });
        let run = SavedRun {
            label: label.unwrap_or_default(),
            state,
            log: world.get_resource::<Log>().cloned().unwrap_or_default(),
            memory: world.resource::<MonsterMemory>().clone(),
            recording: self.recording.clone(),
        };
        self.await_save();
        let (memory, writer) = (self.memory.clone(), slot.clone());
        self.saving = Some(thread::spawn(move || {
            let warning = memory.write(&run.memory).unwrap_or_else(Some);
            Ok(writer.write(&run)?.into_iter().chain(warning).collect())
        }));
        if self.journal.is_none() {
            if !self.await_save() {
                return false;
            }
            self.journal = Some(slot.new_journal(self.recording.actions.len()));
            self.write_journal(false);
        }
        true
    }

    /// Writes the record of a run that is over, unless that is done, and says whether it is.
    pub(super) fn end(&mut self, world: &mut World) -> bool {
        if self.ending.as_ref().is_some_and(|it| it.is_recorded) {
            return true;
        }
        self.checkpoint(&Snapshot::capture(world));
        let log = world.get_resource::<Log>().cloned().unwrap_or_default();
        let written = consult(world, |knowledge| {
            let epitaph = Epitaph::of(
                knowledge,
                self.bones.left.as_ref().map(|it| it.key.clone()),
                self.recording.alteration(knowledge.language()),
            )?;
            Some((epitaph.morgue(knowledge, &log), epitaph))
        });
        let Some((morgue, epitaph)) = written.flatten() else {
            return true;
        };
        let result = self.write_record(world, &epitaph, &morgue);
        let morgue_file = self.warn(result);
        let is_recorded = morgue_file.is_some();
        self.ending = Some(Ending {
            epitaph,
            morgue_file: morgue_file.flatten(),
            bones: self.bones.left.clone(),
            origin: match &self.recording.start {
                Start::Game(origin) => Some(origin.clone()),
                Start::Scenario(_) => None,
            },
            is_recorded,
        });
        is_recorded
    }

    /// Each step can be repeated, and the save goes only after the last. Returns the morgue file.
    fn write_record(
        &mut self,
        world: &World,
        epitaph: &Epitaph,
        morgue: &str,
    ) -> Result<Option<PathBuf>, Fault> {
        let bones = self.bones.write(world.resource());
        let memory = self.write_memory(world);
        let Some((slot, home)) = self.slot()?.zip(self.storage.home().cloned()) else {
            return bones.and(memory).map(|()| None);
        };
        bones.and(memory)?;
        self.recording.write_home(&home, slot.id())?;
        let morgue_file = hall::enter(&home, slot.id(), epitaph, morgue)?;
        self.journal = None;
        self.warn(slot.end());
        Ok(Some(morgue_file))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.await_save();
    }
}
