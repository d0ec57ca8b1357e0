//! Saved runs. Each has a slot: its save, the one before as a fallback, a journal of its
//! actions, and a lock.

use std::{
    fs,
    fs::{File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use serde::{Deserialize, Serialize};

use super::{
    ActionJournal, FoundJournal, Home, Recording, Start,
    digesting::{Digesting, digest_of_file},
    hall,
    home::{fresh_name, modified, remove, set_aside, stream_atomically},
    recording,
    versioned::{Format, Opened, Unopened},
};
use crate::{
    content::{Content, Fault, Faults},
    engine::{Action, MonsterMemory, SavedComponents, Snapshot, view::Log},
};

const FORMAT: Format = Format {
    name: "Sourcebound save",
    migrations: &[],
    checksummed: true,
};
pub(super) const FOLDER: &str = "saves";
pub(super) const CURRENT: &str = ".json";
pub(super) const PREVIOUS: &str = ".previous";
pub(super) const JOURNAL: &str = ".journal";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRun {
    /// What the title screen calls it.
    pub label: String,
    pub state: Snapshot,
    pub log: Log,
    pub memory: MonsterMemory,
    pub recording: Recording,
}

/// A save as the title screen finds it.
#[derive(Debug)]
pub struct SlotListing {
    pub id: String,
    /// Its label, or why neither it nor its fallback opens.
    pub label: Result<String, Fault>,
}

/// The right to write one run's files, which no other instance has while this lives.
#[derive(Debug)]
pub struct SaveSlot {
    home: Home,
    id: String,
    lock: File,
    /// The digest of the last save written. A file that still has it need not be parsed to be trusted.
    written: Mutex<Option<u64>>,
}

impl Drop for SaveSlot {
    /// Closing the file is not enough: a child process being started shares it for a moment.
    fn drop(&mut self) {
        self.lock.unlock().ok();
    }
}

/// A save that has been opened.
pub struct Loaded {
    pub slot: SaveSlot,
    pub run: SavedRun,
    pub journal: FoundJournal,
    /// The content that the run needs, which a scenario may have added to.
    pub content: Content,
    /// Any damage that was found and worked round.
    pub warning: Option<Fault>,
}

impl SaveSlot {
    /// A slot for a new run. Its id comes from the time and never from the character.
    pub fn fresh(home: &Home) -> Result<Self, Fault> {
        Self::claim(home, &fresh_name())
    }

    /// Every run that can be continued, latest first. No save is read.
    pub fn ids(home: &Home) -> Vec<String> {
        let names = home.list(FOLDER);
        let mut ids: Vec<_> = names
            .iter()
            .filter_map(|name| name.strip_suffix(CURRENT).or(name.strip_suffix(PREVIOUS)))
            .collect();
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|id| !hall::has(home, id));
        let last_played = |id| {
            [CURRENT, JOURNAL]
                .map(|it| modified(&path(home, id, it)))
                .into_iter()
                .max()
        };
        ids.sort_by_cached_key(|&id| std::cmp::Reverse(last_played(id)));
        ids.into_iter().map(str::to_owned).collect()
    }

    /// The same runs, each read only when it is asked for.
    pub fn list(home: &Home) -> impl ExactSizeIterator<Item = SlotListing> {
        Self::ids(home).into_iter().map(|id| SlotListing {
            label: label_of(home, &id),
            id,
        })
    }

    /// As [`Self::list`], but from the first bytes of each save. Damage further in shows when it is opened.
    pub fn skim(home: &Home) -> impl Iterator<Item = SlotListing> {
        Self::ids(home).into_iter().map(|id| SlotListing {
            label: leading_label(&path(home, &id, CURRENT)).map_or_else(|| label_of(home, &id), Ok),
            id,
        })
    }

    /// The runs that have ended, and whose files are still here for want of room or after a kill.
    pub fn ended(home: &Home) -> Vec<String> {
        let names = home.list(FOLDER);
        let ids = names.iter().filter_map(|name| name.strip_suffix(JOURNAL));
        ids.filter(|id| ActionJournal::is_of_ended_run(&path(home, id, JOURNAL)))
            .map(str::to_owned)
            .collect()
    }

    /// Opens a saved run. `content_for` gives the content that a run with such a start needs.
    pub fn load(
        home: &Home,
        id: &str,
        base: &Content,
        saved: &SavedComponents,
        content_for: impl FnOnce(&Start) -> Result<Content, Faults>,
    ) -> Result<Loaded, Faults> {
        let mut slot = Self::claim(home, id)?;
        if hall::has(home, id) {
            return Err(Fault::new(
                slot.path(CURRENT).display(),
                "this run has ended, and is among the past characters",
            )
            .into());
        }
        let (opened, damage) = open_either(home, id)?;
        let recording: Recording = base.following_renames(|| opened.part("/recording"))?;
        let content = content_for(&recording.start)
            .map_err(|faults| recording.with_absent_mods(faults, base))?;
        let run = content.following_renames(|| read_run(&opened, recording, &content, saved))?;
        let open_journal =
            |path| content.following_renames(|| ActionJournal::open(path, &run.recording));
        let mut journal = open_journal(slot.path(JOURNAL))?;
        let warning = match damage {
            Some(damage) => {
                // The damaged file stays exactly where it is, so the run moves to a new slot.
                let fresh = Self::fresh(home)?;
                fresh.write(&run)?;
                if fs::rename(slot.path(JOURNAL), fresh.path(JOURNAL)).is_ok() {
                    journal = open_journal(fresh.path(JOURNAL))?;
                } else if let Ok(sound) = &mut journal.journal {
                    *sound = fresh.new_journal(run.recording.actions.len());
                }
                remove(&slot.path(PREVIOUS))?;
                slot = fresh;
                Some(damage.adding("it is kept, and the save before it was loaded"))
            }
            None => match FORMAT.verify(&slot.path(PREVIOUS)) {
                Ok(()) => None,
                Err(damage) => set_aside_if_there(&slot.path(PREVIOUS), damage)?,
            },
        };
        Ok(Loaded {
            slot,
            run,
            journal,
            content,
            warning,
        })
    }

    pub fn claim(home: &Home, id: &str) -> Result<Self, Fault> {
        let lock = home.lock_file(id)?;
        let fault = |cause: String| Fault::new(path(home, id, CURRENT).display(), cause);
        match lock.try_lock() {
            Ok(()) => Ok(Self {
                home: home.clone(),
                id: id.into(),
                lock,
                written: Mutex::default(),
            }),
            Err(TryLockError::WouldBlock) => {
                Err(fault("this run is open in another Sourcebound".into()))
            }
            Err(TryLockError::Error(error)) => Err(fault(format!("cannot be locked: {error}"))),
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// Saves a run and its replay. The save before becomes the fallback, unless it has been damaged
    /// meanwhile: then it is set aside, and that is returned as a warning.
    pub fn write(&self, run: &SavedRun) -> Result<Option<Fault>, Fault> {
        let current = self.path(CURRENT);
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        let verdict = match written.take() {
            Some(digest) if digest_of_file(&current).is_ok_and(|now| now == digest) => Ok(()),
            _ => FORMAT.verify(&current),
        };
        let warning = match verdict {
            Ok(()) => stream_atomically(&self.path(PREVIOUS), |fallback| {
                io::copy(&mut File::open(&current)?, fallback).map(drop)
            })
            .map(|()| None),
            Err(damage) => set_aside_if_there(&current, damage),
        }?;
        *written = Some(stream_atomically(&current, |file| {
            let mut file = Digesting::new(file);
            FORMAT.encode(&mut file, run)?;
            Ok(file.digest)
        })?);
        run.recording.write_home(&self.home, &self.id)?;
        Ok(warning)
    }

    /// A journal that begins after a save of so many actions.
    pub fn new_journal(&self, actions: usize) -> ActionJournal {
        ActionJournal::new(self.path(JOURNAL), actions)
    }

    /// Keeps a journal that cannot be gone on with, and returns the reason with its new name added.
    pub fn set_journal_aside(&self, reason: Fault) -> Fault {
        set_aside(&self.path(JOURNAL), reason).unwrap_or_else(|fault| fault)
    }

    /// The run is over, and its record is written.
    pub fn end(&self) -> Result<(), Fault> {
        // The fallback goes first, so that a kill in between cannot turn time further back.
        remove(&self.path(PREVIOUS))?;
        remove(&self.path(CURRENT))?;
        remove(&self.path(JOURNAL))?;
        remove(&self.home.path(super::home::LOCKS, &self.id))
    }

    fn path(&self, suffix: &str) -> PathBuf {
        path(&self.home, &self.id, suffix)
    }
}

pub(super) fn path(home: &Home, id: &str, suffix: &str) -> PathBuf {
    home.path(FOLDER, &format!("{id}{suffix}"))
}

/// All that has been done in a run, whether or not it has ended.
pub(super) fn actions_of(home: &Home, id: &str) -> Option<Vec<(Action, u16)>> {
    let save = path(home, id, CURRENT);
    let recording: Recording = match save.exists() {
        true => FORMAT.open(&save).ok()?.part("/recording").ok()?,
        false => Recording::read(&home.path(recording::FOLDER, &format!("{id}.json"))).ok()?,
    };
    let unsaved = ActionJournal::open(path(home, id, JOURNAL), &recording)
        .ok()?
        .unsaved;
    Some(recording.actions.iter().copied().chain(unsaved).collect())
}

/// Moves a file that does not open to where no save will overwrite it, and says so.
fn set_aside_if_there(file: &Path, damage: Unopened) -> Result<Option<Fault>, Fault> {
    file.exists()
        .then(|| set_aside(file, damage.into()))
        .transpose()
}

fn label_of(home: &Home, id: &str) -> Result<String, Fault> {
    open_either(home, id).and_then(|(opened, _)| opened.part("/label"))
}

/// The label is the first thing in a save's body.
fn leading_label(path: &Path) -> Option<String> {
    const ENOUGH_BYTES: u64 = 4 << 10;
    let mut head = Vec::new();
    File::open(path)
        .ok()?
        .take(ENOUGH_BYTES)
        .read_to_end(&mut head)
        .ok()?;
    let head = String::from_utf8_lossy(&head);
    let (_, rest) = head.split_once(r#""body":{"label":"#)?;
    serde_json::Deserializer::from_str(rest)
        .into_iter()
        .next()?
        .ok()
}

/// The save, or if that is damaged the one before, along with the damage.
pub(super) fn open_either(home: &Home, id: &str) -> Result<(Opened, Option<Fault>), Fault> {
    match FORMAT.open(&path(home, id, CURRENT)) {
        Ok(opened) => Ok((opened, None)),
        Err(Unopened::Foreign(fault)) => Err(fault),
        Err(Unopened::Damaged(fault)) => match FORMAT.open(&path(home, id, PREVIOUS)) {
            Ok(opened) => Ok((opened, Some(fault))),
            Err(_) => Err(fault),
        },
    }
}

/// Only the state's ids must still exist: a replay opens whatever it mentions.
fn read_run(
    opened: &Opened,
    recording: Recording,
    content: &Content,
    saved: &SavedComponents,
) -> Result<SavedRun, Faults> {
    // Checking reads each component, and so every id in it.
    let read_state = || {
        let state: Snapshot = opened.part("/state")?;
        let verdict = state.check(saved);
        Ok((state, verdict))
    };
    let (state, verdict) = content
        .parse(&opened.file, read_state)
        .map_err(|faults| recording.with_absent_mods(faults, content))?;
    verdict.map_err(|flaw| opened.file.fault(format!("damaged: {flaw}")))?;
    // Its components are kept as text, in which an old id would stay.
    let state = content
        .has_renames()
        .then(|| state.salvaged(saved, content))
        .flatten()
        .unwrap_or(state);
    let mut memory: MonsterMemory = opened.part("/memory")?;
    memory.follow_renames(content);
    Ok(SavedRun {
        label: opened.part("/label")?,
        state,
        log: opened.part("/log")?,
        memory,
        recording,
    })
}
