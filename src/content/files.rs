//! The files that some [`Sources`] hold at one moment, by their paths within `data/` and `assets/`.

use std::{borrow::Cow, collections::BTreeSet, path::PathBuf};

use super::{
    Fault, Faults, Sources,
    blob::{Blob, built_in, built_in_paths},
    digest,
    mods::{self, Mod, folder::Folder},
    paths::Media,
};

pub struct Files {
    own: Folder,
    /// Lowest first.
    pub mods: Vec<Mod>,
}

impl Files {
    pub fn survey(sources: &Sources, faults: &mut Faults) -> Self {
        let mut own = Folder::default();
        if let Some(root) = &sources.root {
            if !root.is_dir() {
                faults.push(Fault::new(
                    root.display(),
                    "there is no such folder to find data/ and assets/ in",
                ));
            }
            own = Folder::survey(root, None, faults);
        }
        let mods = sources
            .mods()
            .iter()
            .map(|it| Mod::open(it, faults))
            .collect();
        Self {
            own,
            mods: mods::in_order(mods, faults),
        }
    }

    /// Lowest first.
    fn folders(&self) -> impl DoubleEndedIterator<Item = &Folder> {
        [&self.own]
            .into_iter()
            .chain(self.mods.iter().map(|it| &it.files))
    }

    /// The game's own version of a file.
    pub fn own(&self, path: &str) -> Result<Blob, Fault> {
        let fallback = || built_in(path).ok_or_else(|| Fault::new(path, "missing"));
        self.own.read(path).unwrap_or_else(fallback)
    }

    pub fn has_own(&self, path: &str) -> bool {
        self.own.files.contains_key(path) || built_in(path).is_some()
    }

    /// Each mod's version, lowest first.
    pub fn modded(&self, path: &str) -> impl DoubleEndedIterator<Item = Result<Blob, Fault>> {
        self.mods.iter().filter_map(move |it| it.files.read(path))
    }

    pub fn topmost(&self, path: &str) -> Result<Blob, Fault> {
        self.modded(path)
            .next_back()
            .unwrap_or_else(|| self.own(path))
    }

    /// The topmost file of this name, whichever of its extensions it has.
    pub fn named(&self, media: Media, name: &str) -> Result<Blob, Fault> {
        let mut layers = self.folders().rev();
        let on_disk = layers.find_map(|layer| media.paths(name).find_map(|it| layer.read(&it)));
        let fallback = || {
            media
                .paths(name)
                .find_map(|it| built_in(&it))
                .ok_or_else(|| Fault::new(name, "missing"))
        };
        on_disk.unwrap_or_else(fallback)
    }

    pub fn names(&self, media: Media) -> BTreeSet<String> {
        let on_disk = self.on_disk().map(|(path, _)| Cow::from(path.clone()));
        built_in_paths()
            .chain(on_disk)
            .filter_map(|path| media.name(&path).map(str::to_owned))
            .collect()
    }

    /// Changes whenever a file does, or one comes or goes.
    pub fn stamp(&self) -> u64 {
        let stamp = |file: &PathBuf| {
            let state = file
                .metadata()
                .map(|it| (it.len(), it.modified().ok(), it.created().ok()));
            format!("{file:?}{state:?}").into_bytes()
        };
        digest(self.folders().flat_map(Folder::on_disk).flat_map(stamp))
    }

    pub(super) fn on_disk(&self) -> impl Iterator<Item = (&String, &PathBuf)> {
        self.folders().flat_map(|it| &it.files)
    }
}
