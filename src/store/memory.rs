//! The monster memory file, which every character in a home shares.

use super::{
    Home,
    home::set_aside,
    versioned::{Format, Unopened},
};
use crate::{content::Fault, engine::MonsterMemory};

const FORMAT: Format = Format {
    name: "Sourcebound monster memory",
    migrations: &[],
    checksummed: false,
};
pub(super) const FOLDER: &str = "memory";
const FILE: &str = "monsters.json";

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
    pub fn open(home: &Home) -> (Self, MonsterMemory, Option<Fault>) {
        let (memory, warning) = match read(home) {
            Ok(memory) => (memory, None),
            Err(unopened) => (
                MonsterMemory::default(),
                Some(Fault::from(unopened).adding("no monster is remembered from it")),
            ),
        };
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
