//! Packing a home into one file, and merging such a file into another home.

mod archive;
mod copying;
mod merging;
mod runs;

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Home, memory};
use crate::content::{Fault, Language};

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
pub fn merge(home: &Home, file: &Path) -> Result<Merged, Fault> {
    let _lock = home.lock("merging")?;
    // The whole file is unpacked first, so that a damaged one changes nothing.
    let theirs = Home::at(home.path("", ".merging"));
    fs::remove_dir_all(theirs.folder()).ok();
    let merged = archive::unpack(file, &theirs).and_then(|()| merging::merge(home, &theirs));
    fs::remove_dir_all(theirs.folder()).ok();
    merged
}

/// What a merge brought.
#[derive(Debug, Default, PartialEq)]
pub struct Merged {
    pub runs: usize,
    pub ghosts: usize,
    pub mods: usize,
    pub kept_both: Vec<Difference>,
}

/// Something that both homes had, and differently.
#[derive(Debug, PartialEq)]
pub enum Difference {
    Run(String),
    Mod { name: String, spare: PathBuf },
    File { ours: PathBuf, spare: PathBuf },
}

impl Merged {
    pub fn sentences(&self, language: &Language) -> Vec<String> {
        let summary = language.say(
            "moving.new_here",
            &[
                ("runs", &self.runs),
                ("ghosts", &self.ghosts),
                ("mods", &self.mods),
            ],
        );
        let differences = self.kept_both.iter().map(|difference| match difference {
            Difference::Run(id) => language.say("moving.run_differs", &[("id", id)]),
            Difference::Mod { name, spare } => language.say(
                "moving.mod_differs",
                &[("name", name), ("spare", &spare.display())],
            ),
            Difference::File { ours, spare } => language.say(
                "moving.file_differs",
                &[("file", &ours.display()), ("spare", &spare.display())],
            ),
        });
        [summary].into_iter().chain(differences).collect()
    }
}
