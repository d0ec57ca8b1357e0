//! Saved runs. Each has a slot: its save, the one before as a fallback, and a lock.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};

use super::{
    Home, Recording, Start,
    digesting::{Digesting, digest_of_file},
    home::{modified, remove, set_aside, stream_atomically},
    versioned::{Format, Opened, Unopened},
};
use crate::{
    content::{Content, Fault, Faults},
    model::{MonsterMemory, Snapshot},
    view::Log,
};

const FORMAT: Format = Format {
    name: "Sourcebound save",
    migrations: &[],
    checksummed: true,
};
const FOLDER: &str = "saves";
const CURRENT: &str = ".json";
const PREVIOUS: &str = ".previous";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRun {
    /// What the title screen calls it.
    pub label: String,
    pub state: Snapshot,
    pub log: Log,
    #[serde(default)]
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
pub struct Slot {
    home: Home,
    id: String,
    lock: File,
    /// The digest of the last save written. A file that still has it need not be parsed to be trusted.
    written: Mutex<Option<u64>>,
}

impl Drop for Slot {
    /// Closing the file is not enough: a child process being started shares it for a moment.
    fn drop(&mut self) {
        self.lock.unlock().ok();
    }
}

/// A save that has been opened.
pub struct Loaded {
    pub slot: Slot,
    pub run: SavedRun,
    /// The content that the run needs, which a scenario may have added to.
    pub content: Content,
    /// Any damage that was found and worked round.
    pub warning: Option<Fault>,
}

impl Slot {
    /// A slot for a new run. Its id comes from the time and never from the character.
    pub fn fresh(home: &Home) -> Result<Self, Fault> {
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        Self::claim(
            home,
            &format!(
                "{}-{:09}-{}",
                now.as_secs(),
                now.subsec_nanos(),
                std::process::id()
            ),
        )
    }

    /// Every saved run, latest first.
    pub fn list(home: &Home) -> Vec<SlotListing> {
        let names = home.list(FOLDER);
        let mut ids: Vec<_> = names
            .iter()
            .filter_map(|name| name.strip_suffix(CURRENT).or(name.strip_suffix(PREVIOUS)))
            .collect();
        ids.sort_unstable();
        ids.dedup();
        ids.sort_by_key(|id| std::cmp::Reverse(modified(&path(home, id, CURRENT))));
        let listing = |id: &str| SlotListing {
            id: id.into(),
            label: open_either(home, id).and_then(|(opened, _)| opened.part("/label")),
        };
        ids.into_iter().map(listing).collect()
    }

    /// Opens a saved run. `content_for` gives the content that a run with such a start needs.
    pub fn load(
        home: &Home,
        id: &str,
        content_for: impl FnOnce(&Start) -> Result<Content, Faults>,
    ) -> Result<Loaded, Faults> {
        let mut slot = Self::claim(home, id)?;
        let (opened, damage) = open_either(home, id)?;
        let content = content_for(&opened.part("/recording/start")?)?;
        let run = read_run(&opened, &content)?;
        slot.sweep();
        let warning = match damage {
            Some(damage) => {
                // The damaged file stays exactly where it is, so the run moves to a new slot.
                let fresh = Self::fresh(home)?;
                fresh.write(&run)?;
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
            content,
            warning,
        })
    }

    fn claim(home: &Home, id: &str) -> Result<Self, Fault> {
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

    /// The run is over.
    pub fn end(&self) -> Result<(), Fault> {
        // The fallback goes first, so that a kill in between cannot turn time further back.
        remove(&self.path(PREVIOUS))?;
        remove(&self.path(CURRENT))?;
        remove(&self.home.path(super::home::LOCKS, &self.id))
    }

    /// Clears away the half-written files that a kill left behind.
    fn sweep(&self) {
        for folder in [FOLDER, super::recording::FOLDER] {
            let entries = fs::read_dir(self.home.path(folder, ""))
                .into_iter()
                .flatten()
                .flatten();
            let prefix = format!(".{}.", self.id);
            for litter in
                entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix))
            {
                remove(&litter.path()).ok();
            }
        }
    }

    fn path(&self, suffix: &str) -> PathBuf {
        path(&self.home, &self.id, suffix)
    }
}

fn path(home: &Home, id: &str, suffix: &str) -> PathBuf {
    home.path(FOLDER, &format!("{id}{suffix}"))
}

/// Moves a file that does not open to where no save will overwrite it, and says so.
fn set_aside_if_there(file: &Path, damage: Unopened) -> Result<Option<Fault>, Fault> {
    file.exists()
        .then(|| set_aside(file, damage.into()))
        .transpose()
}

/// The save, or if that is damaged the one before, along with the damage.
fn open_either(home: &Home, id: &str) -> Result<(Opened, Option<Fault>), Fault> {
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
fn read_run(opened: &Opened, content: &Content) -> Result<SavedRun, Faults> {
    let recording: Recording = opened.part("/recording")?;
    let state: Snapshot = content
        .parse(&opened.file, || opened.part("/state"))
        .map_err(|mut faults| {
            let absent: Vec<_> = recording
                .mods
                .iter()
                .filter(|name| !content.mods.contains(name))
                .cloned()
                .collect();
            if !absent.is_empty() {
                faults.push(opened.file.fault(format!(
                    "it was saved with these mods: {}",
                    absent.join(", ")
                )));
            }
            faults
        })?;
    state
        .check()
        .map_err(|flaw| opened.file.fault(format!("damaged: {flaw}")))?;
    Ok(SavedRun {
        label: opened.part("/label")?,
        state,
        log: opened.part("/log")?,
        memory: opened.part::<Option<_>>("/memory")?.unwrap_or_default(),
        recording,
    })
}
