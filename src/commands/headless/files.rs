//! The commands for those who change the game's files.

use std::{fs, path::Path};

use super::{print, warn};
use crate::{
    content::{Fault, Faults, Sources, built_in, built_in_paths},
    play::reload::Installation,
    store::write_atomically,
};

pub fn check(sources: &Sources) -> Result<(), Faults> {
    sources.warnings().iter().for_each(warn);
    let Installation {
        content, assets, ..
    } = Installation::load(sources)?;
    if !content.mods.is_empty() {
        print(format_args!("Mods, lowest first: {:?}.", content.mods))?;
    }
    print(format_args!(
        "All is well: {} monsters, {} spells, {} items, {} backgrounds, {} floors, {} sprites and {} sounds.",
        content.monsters.ids().count(),
        content.spells.ids().count(),
        content.items.ids().count(),
        content.backgrounds.ids().count(),
        content.last_depth(),
        assets.sprites.len(),
        assets.sounds.len(),
    ))?;
    Ok(())
}

/// Writes out the built-in files. If that would change any file already there, it writes nothing.
pub fn export(folder: &Path) -> Result<(), Faults> {
    let files: Vec<_> = built_in_paths()
        .filter_map(|path| Some((folder.join(&*path), built_in(&path)?.1)))
        .collect();
    let mut faults = Faults::default();
    for (path, bytes) in &files {
        let is_same = path.is_file() && fs::read(path).is_ok_and(|there| there == **bytes);
        if path.symlink_metadata().is_ok() && !is_same {
            faults.push(Fault::new(
                path.display(),
                "it differs from the built-in file, so nothing was written",
            ));
        }
    }
    faults.or(())?;
    for (path, bytes) in files.iter().filter(|(path, _)| !path.exists()) {
        write_atomically(path, bytes)?;
    }
    let folder = folder.display();
    print(format_args!(
        "{} files are in {folder}. To play from them, set SOURCEBOUND_ROOT to that folder.",
        files.len()
    ))?;
    Ok(())
}
