//! The files that some [`Sources`] hold at one moment, by their paths within `data/` and `assets/`.

use std::{borrow::Cow, collections::BTreeSet, path::PathBuf};

use rust_embed::Embed;

use super::{
    Fault, Faults, Sources, TextFile, digest, is_litter,
    mods::{self, Mod, folder::Folder},
};

#[derive(Embed)]
#[folder = "data"]
#[prefix = "data/"]
struct BuiltInData;

#[derive(Embed)]
#[folder = "assets"]
#[prefix = "assets/"]
struct BuiltInAssets;

/// A kind of file that is known by its path within one folder, without the extension.
#[derive(Clone, Copy)]
pub struct Media {
    pub(super) folder: &'static str,
    /// Where one folder has a name twice, the earlier of these counts.
    pub(super) extensions: &'static [&'static str],
}

pub const SPRITES: Media = Media {
    folder: "assets/sprites/",
    extensions: &[".png"],
};
pub const SOUNDS: Media = Media {
    folder: "assets/sounds/",
    extensions: &[".wav", ".ogg"],
};

pub const MUSIC: Media = Media {
    folder: "assets/music/",
    extensions: &[".wav", ".ogg"],
};
pub const FONTS: Media = Media {
    folder: "assets/fonts/",
    extensions: &[".ttf", ".otf", ".ttc"],
};
pub const LESSONS: Media = Media {
    folder: "assets/tutorial/",
    extensions: &[".ron"],
};

impl Media {
    pub(super) fn paths(self, name: &str) -> impl Iterator<Item = String> {
        self.extensions
            .iter()
            .map(move |it| format!("{}{name}{it}", self.folder))
    }

    pub(super) fn name(self, path: &str) -> Option<&str> {
        let file = path.strip_prefix(self.folder)?;
        self.extensions.iter().find_map(|it| file.strip_suffix(it))
    }
}

/// A file's name for errors, and its bytes.
pub type Blob = (String, Cow<'static, [u8]>);

/// The path of every file built into the binary.
pub fn built_in_paths() -> impl Iterator<Item = Cow<'static, str>> {
    BuiltInData::iter()
        .chain(BuiltInAssets::iter())
        .filter(|path| !path.split('/').any(is_litter))
}

pub fn built_in(path: &str) -> Option<Blob> {
    let file = BuiltInData::get(path).or_else(|| BuiltInAssets::get(path))?;
    Some((format!("built-in {path}"), file.data))
}

pub fn text_of((name, bytes): Blob) -> Result<TextFile, Fault> {
    TextFile::decode(name, &bytes)
}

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
