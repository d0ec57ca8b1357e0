//! A run's actions, each written down as it is taken. With the last save, they bring a run back
//! however its process ended.

use std::{
    fs::File,
    io,
    io::{Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{
    Recording,
    home::{unwritable, write_atomically},
    versioned::{MAX_BYTES, Unopened, newer},
};
use crate::{
    content::{Fault, read_limited},
    engine::Action,
};

const FORMAT: &str = "Sourcebound journal";
const VERSION: usize = 1;
/// At least this many blanks follow the last line, so that a disk which fills up still has room
/// for some thousands of actions.
const RESERVE_BYTES: u64 = 64 << 10;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: usize,
    /// How many of the run's actions came before the journal's first.
    first: usize,
}

/// One line after the header.
#[derive(Serialize, Deserialize)]
enum Entry {
    /// With the check that a replay has for it.
    Act(Action, u16),
    /// The action before ended the run.
    End,
}

#[derive(Debug)]
pub struct ActionJournal {
    path: PathBuf,
    /// Opened at the first write.
    file: Option<File>,
    /// How many of the run's actions are safe, here or in the save that it began from.
    actions: usize,
    /// Where the next line goes; 0 until there is a header.
    end: u64,
    length: u64,
}

/// A journal as it was found beside a save.
pub struct FoundJournal {
    /// What was done after the save was made.
    pub unsaved: Vec<(Action, u16)>,
    /// The journal to go on with, or what is wrong with it after `unsaved`.
    pub journal: Result<ActionJournal, Fault>,
}

impl ActionJournal {
    /// For a run whose save holds so many actions. It replaces any file at its first write.
    pub(super) fn new(path: PathBuf, actions: usize) -> Self {
        Self {
            path,
            file: None,
            actions,
            end: 0,
            length: 0,
        }
    }

    /// Fails only for a journal from a newer game.
    pub(super) fn open(path: PathBuf, saved: &Recording) -> Result<FoundJournal, Fault> {
        let count = saved.actions.len();
        let nothing_new = |journal| FoundJournal {
            unsaved: Vec::new(),
            journal,
        };
        if path.symlink_metadata().is_err() {
            return Ok(nothing_new(Ok(Self::new(path, count))));
        }
        let mut read = match Contents::read(&path) {
            Ok(read) => read,
            Err(Unopened::Damaged(fault)) => return Ok(nothing_new(Err(fault))),
            Err(Unopened::Foreign(fault)) => return Err(fault),
        };
        let agrees = || {
            let mut shared = read.actions.iter().zip(read.first..count);
            shared.all(|(entry, index)| saved.actions.get(index) == Some(entry))
        };
        if read.first > count || !agrees() {
            let fault = Fault::new(path.display(), "it does not follow from the save beside it");
            return Ok(nothing_new(Err(fault)));
        }
        let actions = read.first + read.actions.len();
        if actions < count {
            return Ok(nothing_new(Ok(Self::new(path, count))));
        }
        let journal = match read.is_damaged {
            true => Err(Fault::new(path.display(), "damaged")),
            false => Ok(Self {
                end: read.end,
                length: read.length,
                ..Self::new(path, actions)
            }),
        };
        Ok(FoundJournal {
            unsaved: read.actions.split_off(count - read.first),
            journal,
        })
    }

    /// Whether the journal at this path ends with its run.
    pub(super) fn is_of_ended_run(path: &Path) -> bool {
        Contents::read(path).is_ok_and(|it| it.has_ended)
    }

    pub fn has_all_of(&self, recording: &Recording) -> bool {
        self.actions == recording.actions.len()
    }

    /// Writes whichever actions it lacks, so that one failure is made good by the next success.
    pub fn catch_up(&mut self, recording: &Recording, has_ended: bool) -> Result<(), Fault> {
        if self.end == 0 {
            let header = Header {
                format: FORMAT.into(),
                version: VERSION,
                first: self.actions,
            };
            let mut bytes = lines([header]);
            let end = bytes.len() as u64;
            bytes.extend(blanks());
            write_atomically(&self.path, &bytes)?;
            (self.end, self.length) = (end, bytes.len() as u64);
        }
        let lacking = (self.actions..).map_while(|index| recording.actions.get(index));
        let entries = lacking.map(|&(action, check)| Entry::Act(action, check));
        self.append(&lines(entries.chain(has_ended.then_some(Entry::End))))
            .map_err(|error| unwritable(&self.path, error))?;
        self.actions = recording.actions.len();
        Ok(())
    }

    fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self
                .file
                .insert(File::options().write(true).open(&self.path)?),
        };
        let mut write_at = |place, bytes: &[u8]| {
            file.seek(SeekFrom::Start(place))?;
            file.write_all(bytes)
        };
        write_at(self.end, lines)?;
        self.end += lines.len() as u64;
        self.length = self.length.max(self.end);
        if self.length < self.end + RESERVE_BYTES && write_at(self.length, &blanks()).is_ok() {
            self.length += RESERVE_BYTES;
        }
        Ok(())
    }
}

fn blanks() -> Vec<u8> {
    vec![b' '; RESERVE_BYTES as usize]
}

fn lines(values: impl IntoIterator<Item = impl Serialize>) -> Vec<u8> {
    // Writing to memory fails only for a map key that JSON cannot hold, and these have none.
    let line = |value| serde_json::to_string(&value).unwrap_or_default() + "\n";
    values
        .into_iter()
        .map(line)
        .collect::<String>()
        .into_bytes()
}

struct Contents {
    first: usize,
    actions: Vec<(Action, u16)>,
    has_ended: bool,
    /// A line that cannot be read has others after it. A last one was only cut short.
    is_damaged: bool,
    /// The byte after the last sound line, and the length of the file.
    end: u64,
    length: u64,
}

impl Contents {
    fn read(path: &Path) -> Result<Self, Unopened> {
        let bytes = read_limited(path, MAX_BYTES).map_err(Unopened::Damaged)?;
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let top = lines.next().unwrap_or_default();
        let header = serde_json::from_slice::<Header>(top).ok();
        let header = header.filter(|it| it.format == FORMAT && top.ends_with(b"\n"));
        let fault = |cause| Fault::new(path.display(), cause);
        let header = header
            .ok_or_else(|| Unopened::Damaged(fault(format!("damaged, or not a {FORMAT}"))))?;
        if header.version > VERSION {
            return Err(Unopened::Foreign(fault(newer(header.version, VERSION))));
        }
        let mut read = Self {
            first: header.first,
            actions: Vec::new(),
            has_ended: false,
            is_damaged: false,
            end: top.len() as u64,
            length: bytes.len() as u64,
        };
        for line in lines.by_ref() {
            let entry = serde_json::from_slice(line)
                .ok()
                .filter(|_| line.ends_with(b"\n"));
            let Some(entry) = entry else { break };
            read.has_ended = matches!(entry, Entry::End);
            if let Entry::Act(action, check) = entry {
                read.actions.push((action, check));
            }
            read.end += line.len() as u64;
        }
        read.is_damaged = lines.any(|line| !line.trim_ascii().is_empty());
        Ok(read)
    }
}
