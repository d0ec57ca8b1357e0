//! Packing a home into one file, and merging such a file into another home.

mod archive;
mod merging;
mod runs;

use std::{fs, path::Path};

use itertools::Itertools;

use super::{Home, memory};
use crate::content::{Content, Fault, counted};

/// Writes everything that the player has stored into a new file, and says how many files that was.
pub fn pack(home: &Home, file: &Path) -> Result<usize, Fault> {
    let files = || archive::files_of(home);
    if files()?.is_empty() {
        return Err(Fault::new(
            home.folder().display(),
            "there is nothing here to pack",
        ));
    }
    if file.symlink_metadata().is_ok() {
        return Err(Fault::new(
            file.display(),
            "it exists already; choose another name",
        ));
    }
    memory::name_home(home)?;
    let files = files()?;
    archive::write(home, &files, file).map(|()| files.len())
}

/// Adds a packed home to this one. Merging the same file again changes nothing.
pub fn merge(home: &Home, file: &Path, content: &Content) -> Result<Merged, Fault> {
    let _lock = home.lock("merging")?;
    // The whole file is unpacked first, so that a damaged one changes nothing.
    let theirs = Home::at(home.path("", ".merging"));
    fs::remove_dir_all(theirs.folder()).ok();
    let merged =
        archive::unpack(file, &theirs).and_then(|()| merging::merge(home, &theirs, content));
    fs::remove_dir_all(theirs.folder()).ok();
    merged
}

/// What a merge brought.
#[derive(Debug, Default, PartialEq)]
pub struct Merged {
    pub runs: usize,
    pub ghosts: usize,
    pub mods: usize,
    /// A sentence on each thing that both homes had, and differently.
    pub kept_both: Vec<String>,
}

impl Merged {
    pub fn sentences(&self) -> Vec<String> {
        let counts = [
            (self.runs, "run"),
            (self.ghosts, "ghost"),
            (self.mods, "mod"),
        ];
        let counts = counts
            .map(|(count, thing)| counted(count as u64, thing))
            .into_iter()
            .join(", ");
        let summary = format!("New here: {counts}. Monster memory and options are merged.");
        [summary]
            .into_iter()
            .chain(self.kept_both.clone())
            .collect()
    }
}
