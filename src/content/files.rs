//! The files that some [`Sources`] hold at one moment, by their paths within `data/` and `assets/`.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use rust_embed::Embed;

use super::{
    Fault, Faults, Sources, TextFile, digest, is_litter,
    limits::{MAX_FILES, MAX_FOLDER_DEPTH},
    sources::{content_folders, contents, name_of},
};
use crate::notation::{limits::MAX_FILE_BYTES, text_file::read_limited};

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
    own: Layer,
    mods: Vec<Layer>,
    pub mod_names: Vec<String>,
}

impl Files {
    pub fn survey(sources: &Sources, faults: &mut Faults) -> Self {
        let mut files = Self {
            own: Layer::default(),
            mods: Vec::new(),
            mod_names: Vec::new(),
        };
        if let Some(root) = &sources.root {
            if !root.is_dir() {
                faults.push(Fault::new(
                    root.display(),
                    "there is no such folder to find data/ and assets/ in",
                ));
            }
            files.own = Layer::survey(root, None, faults);
        }
        for folder in sources.mods() {
            let fence = folder.canonicalize().unwrap_or_else(|_| folder.clone());
            files
                .mods
                .push(Layer::survey(&folder, Some(&fence), faults));
            files.mod_names.push(name_of(&fence));
        }
        files
    }

    /// The game's own version of a file.
    pub fn own(&self, path: &str) -> Result<Blob, Fault> {
        let fallback = || built_in(path).ok_or_else(|| Fault::new(path, "missing"));
        self.own.read(path).unwrap_or_else(fallback)
    }

    /// Each mod's version, lowest first.
    pub fn modded(&self, path: &str) -> impl DoubleEndedIterator<Item = Result<Blob, Fault>> {
        self.mods.iter().filter_map(move |layer| layer.read(path))
    }

    pub fn topmost(&self, path: &str) -> Result<Blob, Fault> {
        self.modded(path)
            .next_back()
            .unwrap_or_else(|| self.own(path))
    }

    /// The topmost file of this name, whichever of its extensions it has.
    pub fn named(&self, media: Media, name: &str) -> Result<Blob, Fault> {
        let mut layers = self.mods.iter().rev().chain([&self.own]);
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
        let stamp = |(_, file): (_, &PathBuf)| {
            let state = file
                .metadata()
                .map(|it| (it.len(), it.modified().ok(), it.created().ok()));
            format!("{file:?}{state:?}").into_bytes()
        };
        digest(self.on_disk().flat_map(stamp))
    }

    pub(super) fn on_disk(&self) -> impl Iterator<Item = (&String, &PathBuf)> {
        [&self.own]
            .into_iter()
            .chain(&self.mods)
            .flat_map(|layer| &layer.0)
    }
}

pub(super) const NOT_A_MOD: &str = "not a mod: it has no data/ or assets/ folder";

/// The files of one folder.
#[derive(Default)]
struct Layer(BTreeMap<String, PathBuf>);

impl Layer {
    /// No link may lead beyond the `fence`, if there is one.
    fn survey(folder: &Path, fence: Option<&Path>, faults: &mut Faults) -> Self {
        let mut layer = Self::default();
        let mut pending: Vec<_> = content_folders(folder)
            .into_iter()
            .map(|it| (it, Vec::new()))
            .collect();
        if pending.is_empty() && fence.is_some() {
            faults.push(Fault::new(folder.display(), NOT_A_MOD));
        }
        let mut visited = 0;
        while let Some((path, mut names)) = pending.pop() {
            let mut refuse = |cause: String| faults.push(Fault::new(path.display(), cause));
            names.push(name_of(&path));
            visited += 1;
            let escapes = |fence| {
                path.canonicalize()
                    .is_ok_and(|real| !real.starts_with(fence))
            };
            if visited > MAX_FILES {
                let cause = format!("it has more than the limit of {MAX_FILES} files");
                faults.push(Fault::new(folder.display(), cause));
                break;
            } else if path.is_symlink() && fence.is_some_and(escapes) {
                refuse("a link that leads out of its mod: copy the file in".into());
            } else if !path.is_dir() {
                if let Some(twin) = layer.0.insert(key_for(&names), path.clone()) {
                    refuse(format!(
                        "{} differs from it only in capitals: keep one",
                        twin.display()
                    ));
                }
            } else if names.len() > MAX_FOLDER_DEPTH {
                refuse(format!(
                    "deeper than the limit of {MAX_FOLDER_DEPTH} folders"
                ));
            } else {
                pending.extend(contents(&path).into_iter().map(|it| (it, names.clone())));
            }
        }
        layer
    }

    fn read(&self, path: &str) -> Option<Result<Blob, Fault>> {
        let file = self.0.get(path)?;
        Some(
            read_limited(file, MAX_FILE_BYTES)
                .map(|bytes| (file.display().to_string(), bytes.into())),
        )
    }
}

/// Capitals count only in the names of sprites and sounds, which begin two folders down.
fn key_for(names: &[String]) -> String {
    let (fixed, free) = names.split_at(names.len().min(2));
    let fixed = fixed.join("/").to_lowercase();
    match free.join("/").rsplit_once('.') {
        Some((name, extension)) => format!("{fixed}/{name}.{}", extension.to_lowercase()),
        None if free.is_empty() => fixed,
        None => format!("{fixed}/{}", free.join("/")),
    }
}
