//! The monster memory file, which every character in a home shares.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Home,
    home::{fresh_name, set_aside},
    versioned::{Format, Unopened},
};
use crate::{
    content::{Content, Fault},
    engine::MonsterMemory,
};

const FORMAT: Format = Format {
    name: "Sourcebound monster memory",
    migrations: &[],
    checksummed: false,
};
pub(super) const FOLDER: &str = "memory";
pub(super) const FILE: &str = "monsters.json";

const SHARES_FORMAT: Format = Format {
    name: "Sourcebound memory shares",
    migrations: &[],
    checksummed: false,
};
pub(super) const SHARES: &str = "shares.json";

/// How much of a home's memory came from which other homes, so that no merge counts a deed twice.
#[derive(Default, Serialize, Deserialize)]
struct Shares {
    /// Empty until it is first packed.
    home: String,
    others: BTreeMap<String, MonsterMemory>,
}

impl Shares {
    /// Without them, the worst is that some deeds count twice.
    fn read(home: &Home) -> Self {
        SHARES_FORMAT
            .read_or_default(&home.path(FOLDER, SHARES))
            .unwrap_or_default()
    }
}

/// Gives a home the name that others will know its share by.
pub(super) fn name_home(home: &Home) -> Result<(), Fault> {
    let (_lock, mut shares) = (home.lock(FOLDER)?, Shares::read(home));
    if !shares.home.is_empty() {
        return Ok(());
    }
    shares.home = fresh_name();
    SHARES_FORMAT.write(&home.path(FOLDER, SHARES), &shares)
}

/// Adds another home's memory to this one's, and says whether both could be read.
pub(super) fn merge(ours: &Home, theirs: &Home) -> Result<bool, Fault> {
    let _lock = ours.lock(FOLDER)?;
    let (Ok(mut memory), Ok(their_memory)) = (read(ours), read(theirs)) else {
        return Ok(false);
    };
    let (mut shares, Shares { home, mut others }) = (Shares::read(ours), Shares::read(theirs));
    let their_own = others
        .values()
        .fold(their_memory.clone(), MonsterMemory::without_deeds_of);
    others.insert(home, their_own);
    // One home is then a copy of the other, made by hand.
    let is_copy = memory == their_memory;
    for (home, share) in others.into_iter().filter(|it| it.0 != shares.home) {
        let known = shares.others.entry(home).or_default();
        if !is_copy {
            memory.add_gains(known, &share);
        }
        known.reconcile(&share);
    }
    memory.reconcile(&their_memory);
    FORMAT.write(&ours.path(FOLDER, FILE), &memory)?;
    SHARES_FORMAT
        .write(&ours.path(FOLDER, SHARES), &shares)
        .map(|()| true)
}

/// Keeps one game's memory and the file in step.
#[derive(Debug)]
pub struct MemoryFile {
    home: Home,
    /// The game's memory as it was when the file last took it in.
    written: MonsterMemory,
}

/// What the file holds. One that is not there holds nothing.
pub fn read(home: &Home) -> Result<MonsterMemory, Unopened> {
    FORMAT.read_or_default(&home.path(FOLDER, FILE))
}

impl MemoryFile {
    /// With what it holds, and a warning if it does not open.
    pub fn open(home: &Home, content: &Content) -> (Self, MonsterMemory, Option<Fault>) {
        let (mut memory, warning) = match read(home) {
            Ok(memory) => (memory, None),
            Err(unopened) => (
                MonsterMemory::default(),
                Some(Fault::from(unopened).adding("no monster is remembered from it")),
            ),
        };
        memory.follow_renames(content);
        (
            Self {
                home: home.clone(),
                written: memory.clone(),
            },
            memory,
            warning,
        )
    }

    /// Adds what has been learnt since the last time to the file as it is now.
    ///
    /// A damaged file is set aside, which is returned as a warning. A newer one is left alone.
    pub fn update(&mut self, memory: &MonsterMemory) -> Result<Option<Fault>, Fault> {
        if *memory == self.written {
            return Ok(None);
        }
        let (_lock, path) = (self.home.lock(FOLDER)?, self.home.path(FOLDER, FILE));
        let (mut kept, warning) = match read(&self.home) {
            Ok(kept) => (kept, None),
            Err(Unopened::Foreign(_)) => return Ok(None),
            Err(Unopened::Damaged(fault)) => {
                (MonsterMemory::default(), Some(set_aside(&path, fault)?))
            }
        };
        kept.add_gains(&self.written, memory);
        FORMAT.write(&path, &kept)?;
        self.written.clone_from(memory);
        Ok(warning)
    }
}
