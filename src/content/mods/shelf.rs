//! The home's folder of mods, and which of them are switched on.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{Mod, folder::is_mod, zipped::is_zip};
use crate::content::{
    Faults, Sources, TextFile,
    disk::{contents, name_of},
};

/// In the folder. Each line is the name of a mod's folder or zip.
pub const SWITCHED_OFF: &str = "switched-off.txt";

/// Something in the folder, as the mods screen lists it.
#[derive(Clone, Debug)]
pub struct ShelvedMod {
    pub path: PathBuf,
    pub name: String,
    pub version: Option<String>,
    pub needs: Vec<String>,
    pub is_on: bool,
}

pub fn switched_off(shelf: &Path) -> BTreeSet<String> {
    let list = TextFile::read(&shelf.join(SWITCHED_OFF));
    list.iter()
        .flat_map(|it| it.text.lines())
        .map(|it| it.trim().to_owned())
        .collect()
}

fn is_unpacked(path: &Path) -> bool {
    is_zip(path) && is_mod(&path.with_extension(""))
}

/// By name, whether or not it is a mod. A zip that has been unpacked beside itself is left out.
fn everything_on(shelf: &Path) -> Vec<PathBuf> {
    let mut found = contents(shelf);
    found.retain(|it| !it.ends_with(SWITCHED_OFF) && !is_unpacked(it));
    found.sort_by_cached_key(|path| name_of(path).to_lowercase());
    found
}

impl Sources {
    /// All that is on the shelf and not switched off.
    pub(in crate::content) fn shelved(&self) -> Vec<PathBuf> {
        let Some(shelf) = &self.shelf else {
            return Vec::new();
        };
        let (mut found, off) = (everything_on(shelf), switched_off(shelf));
        found.retain(|it| !off.contains(name_of(it).trim()));
        found
    }

    /// The zips that are passed over for a folder of the same name.
    pub(in crate::content) fn unpacked_zips(&self) -> impl Iterator<Item = PathBuf> {
        self.shelf
            .iter()
            .flat_map(|it| contents(it))
            .filter(|it| is_unpacked(it))
    }

    pub(crate) fn shelf_listing(&self) -> Vec<ShelvedMod> {
        let on = self.shelved();
        let listed = |path: PathBuf| {
            let Mod { id, manifest, .. } = Mod::open(&path, &mut Faults::default());
            ShelvedMod {
                name: manifest.name.unwrap_or(id),
                version: manifest.version.map(|it| it.0.to_string()),
                needs: manifest.needs.into_keys().collect(),
                is_on: on.contains(&path),
                path,
            }
        };
        self.shelf
            .iter()
            .flat_map(|it| everything_on(it))
            .map(listed)
            .collect()
    }
}

impl ShelvedMod {
    /// The file to write, and its text, to switch it the other way.
    pub fn switching(&self) -> (PathBuf, String) {
        let (shelf, name) = (
            self.path.parent().unwrap_or(&self.path),
            name_of(&self.path),
        );
        switched(shelf, &name, !self.is_on)
    }
}

/// The file to write, and its text, for the mod with this name to be on or off.
pub fn switched(shelf: &Path, name: &str, is_on: bool) -> (PathBuf, String) {
    let mut off = switched_off(shelf);
    off.retain(|it| it != name.trim() && !it.is_empty());
    off.extend((!is_on).then(|| name.to_owned()));
    (
        shelf.join(SWITCHED_OFF),
        off.into_iter().map(|it| it + "\n").collect(),
    )
}
