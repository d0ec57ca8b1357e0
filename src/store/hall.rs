//! Finished runs: a morgue file to read, and an entry in the hall of past characters.

use std::path::PathBuf;

use super::{Home, bones, home::write_atomically, versioned::Format};
use crate::{content::Fault, features::character::view::epitaph::Epitaph};

const FORMAT: Format = Format {
    name: "Sourcebound epitaph",
    migrations: &[],
    checksummed: false,
};
pub(super) const FOLDER: &str = "hall";
pub(super) const MORGUE: &str = "morgue";

#[derive(Clone, Debug)]
pub struct PastCharacter {
    pub epitaph: Epitaph,
    /// Their bones are still in the folder.
    pub walks: bool,
}

/// Records a finished run, and returns the path of its morgue file. The entry comes last, so a run
/// that is in the hall has its whole record.
pub fn enter(home: &Home, run: &str, epitaph: &Epitaph, morgue: &str) -> Result<PathBuf, Fault> {
    let path = home.path(MORGUE, &format!("{run}.txt"));
    write_atomically(&path, morgue.as_bytes())?;
    FORMAT.write(&entry_of(home, run), epitaph)?;
    Ok(path)
}

pub fn has(home: &Home, run: &str) -> bool {
    entry_of(home, run).is_file()
}

fn entry_of(home: &Home, run: &str) -> PathBuf {
    home.path(FOLDER, &format!("{run}.json"))
}

/// Every past character, latest first, or why their file does not open.
pub fn read(home: &Home) -> Vec<Result<PastCharacter, Fault>> {
    let read_one = |name: &String| {
        let epitaph: Epitaph = FORMAT.open(&home.path(FOLDER, name))?.part("")?;
        let walks = epitaph
            .bones
            .as_ref()
            .is_some_and(|key| bones::still_walks(home, key));
        Ok(PastCharacter { epitaph, walks })
    };
    home.list(FOLDER).iter().rev().map(read_one).collect()
}
