//! The commands that take a home to another computer.

use std::path::Path;

use super::print;
use crate::{
    content::{Faults, Language, counted},
    store::{Home, moving},
};

pub fn pack_home(home: &Home, file: &Path) -> Result<(), Faults> {
    let count = moving::pack(home, file)?;
    Ok(print(format_args!(
        "Packed {} from {} into {}.",
        counted(count as u64, "file"),
        home.folder().display(),
        file.display()
    ))?)
}

pub fn merge_home(home: &Home, file: &Path) -> Result<(), Faults> {
    Ok(moving::merge(home, file)?
        .sentences(Language::english())
        .iter()
        .try_for_each(print)?)
}
