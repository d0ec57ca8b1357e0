//! Copying a save without the things of a mod that has gone.

use std::fs;

use super::{
    Home, Recording, SaveSlot, SavedRun, Start,
    save::{JOURNAL, open_either, path},
    write_atomically,
};
use crate::{
    content::{Content, Fault},
    engine::{SavedComponents, Snapshot},
};

/// A run with what the content lacks taken out of it, not yet written.
pub struct Salvage {
    /// Each as `the monster "imp"`.
    pub lost: Vec<String>,
    /// The mods that the run had, and that are not loaded.
    pub absent_mods: Vec<String>,
    id: String,
    run: SavedRun,
}

impl Salvage {
    /// `None` if missing content is not what keeps the save shut, or too much is missing.
    pub fn of(home: &Home, id: &str, content: &Content, saved: &SavedComponents) -> Option<Self> {
        let (opened, _) = open_either(home, id).ok()?;
        let mut run: SavedRun = content.following_renames(|| opened.part("")).ok()?;
        let lost = content.undefined_in(|| {
            content
                .following_renames(|| opened.part::<Snapshot>("/state").map(|it| it.check(saved)))
        });
        run.state = run
            .state
            .salvaged(saved, content)
            .filter(|it| !lost.is_empty() && it.check(saved).is_ok())?;
        let Recording {
            start: Start::Game(origin),
            mods,
            ..
        } = &mut run.recording
        else {
            return None;
        };
        *origin = content.salvaged(serde_json::to_value(&*origin).ok()?)?;
        let absent_mods = mods
            .iter()
            .filter(|it| !content.mods.contains(it))
            .cloned()
            .collect();
        Some(Self {
            lost,
            absent_mods,
            id: id.into(),
            run,
        })
    }

    /// Writes it as a new save, and returns the id of that. The old one stays as it is.
    pub fn write(&self, home: &Home) -> Result<String, Fault> {
        let slot = SaveSlot::fresh(home)?;
        slot.write(&self.run)?;
        if let Ok(journal) = fs::read(path(home, &self.id, JOURNAL)) {
            write_atomically(&path(home, slot.id(), JOURNAL), &journal)?;
        }
        Ok(slot.id().into())
    }
}
