//! Finding and reading files: the game's own folder, the built-in copy, and mods.

use std::{
    collections::BTreeSet,
    env, fs,
    io::Read,
    path::{Path, PathBuf},
};

use ron::extensions::Extensions;
use rust_embed::Embed;
use serde::de::DeserializeOwned;

use super::{Fault, Faults, fault::suggestion};

const MAX_FILE_BYTES: u64 = 4 << 20;
const MAX_FOLDER_DEPTH: usize = 8;

#[derive(Embed)]
#[folder = "data"]
#[prefix = "data/"]
struct BuiltInData;

#[derive(Embed)]
#[folder = "assets"]
#[prefix = "assets/"]
struct BuiltInAssets;

/// Where `data/` and `assets/` are read from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The game's own folder. Whatever it lacks comes from the copy built into the binary.
    root: Option<PathBuf>,
    mods: Vec<PathBuf>,
}

impl Sources {
    /// Only the files built into the binary.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// The editable files: in `SOURCEBOUND_ROOT`, beside the executable, or in the source tree.
    pub fn installed() -> Self {
        let beside_executable = env::current_exe()
            .ok()
            .and_then(|path| path.parent().map(Path::to_owned));
        let root = env::var_os("SOURCEBOUND_ROOT")
            .map(PathBuf::from)
            .or_else(|| {
                [beside_executable, Some(env!("CARGO_MANIFEST_DIR").into())]
                    .into_iter()
                    .flatten()
                    .find(|folder| holds_content(folder))
            });
        Self {
            root,
            mods: Vec::new(),
        }
    }

    /// Lays a folder with its own `data/` or `assets/` over everything named so far.
    #[must_use]
    pub fn with_mod(mut self, folder: impl Into<PathBuf>) -> Self {
        self.mods.push(folder.into());
        self
    }

    pub(super) fn check_mods(&self) -> Result<(), Faults> {
        let empty = self.mods.iter().filter(|folder| !holds_content(folder));
        let cause = "not a mod: it has no data/ or assets/ folder";
        Faults(
            empty
                .map(|folder| Fault::new(folder.display(), cause))
                .collect(),
        )
        .or(())
    }

    pub(super) fn mod_names(&self) -> Vec<String> {
        let name = |folder: &PathBuf| {
            let folder = folder.canonicalize().unwrap_or_else(|_| folder.clone());
            folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        self.mods.iter().map(name).collect()
    }

    /// The game's version of a file and then each mod's, as its name for errors and its bytes.
    pub(super) fn layers(&self, path: &str) -> Vec<Result<(String, Vec<u8>), Fault>> {
        let on_disk = |folder: &PathBuf| {
            let file = folder.join(path);
            let read = || {
                Ok((
                    file.display().to_string(),
                    read_limited(&file, MAX_FILE_BYTES)?,
                ))
            };
            file.exists().then(read)
        };
        let built_in = || {
            let file = BuiltInData::get(path).or_else(|| BuiltInAssets::get(path))?;
            Some(Ok((format!("built-in {path}"), file.data.into_owned())))
        };
        let own = self.root.as_ref().and_then(on_disk).or_else(built_in);
        own.into_iter()
            .chain(self.mods.iter().filter_map(on_disk))
            .collect()
    }

    pub(super) fn texts(&self, path: &str) -> Vec<Result<TextFile, Fault>> {
        let decode = |(name, bytes): (String, Vec<u8>)| TextFile::decode(name, &bytes);
        self.layers(path)
            .into_iter()
            .map(|layer| layer.and_then(decode))
            .collect()
    }

    /// Every sprite of every layer, named by its path under `assets/sprites/` without `.png`.
    pub(super) fn sprite_names(&self) -> BTreeSet<String> {
        let mut paths: Vec<String> = BuiltInAssets::iter()
            .filter_map(|path| path.strip_prefix("assets/sprites/").map(str::to_owned))
            .collect();
        for folder in self.root.iter().chain(&self.mods) {
            list_files(&folder.join("assets/sprites"), "", &mut paths);
        }
        paths
            .iter()
            .filter_map(|path| path.strip_suffix(".png"))
            .map(str::to_owned)
            .collect()
    }
}

fn holds_content(folder: &Path) -> bool {
    folder.join("data").is_dir() || folder.join("assets").is_dir()
}

fn list_files(folder: &Path, prefix: &str, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if !entry.path().is_dir() {
            found.push(format!("{prefix}{name}"));
        } else if prefix.matches('/').count() < MAX_FOLDER_DEPTH {
            list_files(&entry.path(), &format!("{prefix}{name}/"), found);
        }
    }
}

fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    let fault = |cause: String| Fault::new(path.display(), cause);
    let unreadable = |error| fault(format!("cannot be read: {error}"));
    // Opening a named pipe would wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(fault("not an ordinary file".into()));
    }
    let mut bytes = Vec::new();
    let file = fs::File::open(path).map_err(unreadable)?;
    file.take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        return Err(fault(format!(
            "larger than the limit of {} KiB",
            limit >> 10
        )));
    }
    Ok(bytes)
}

/// A text file, with the name that errors call it by.
#[derive(Clone, Debug)]
pub struct TextFile {
    pub name: String,
    pub text: String,
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        Self::read_at_most(path, MAX_FILE_BYTES)
    }

    pub fn read_at_most(path: &Path, limit: u64) -> Result<Self, Fault> {
        Self::decode(path.display().to_string(), &read_limited(path, limit)?)
    }

    /// Accepts UTF-8, and the UTF-16 that Notepad calls "Unicode".
    fn decode(name: String, bytes: &[u8]) -> Result<Self, Fault> {
        let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16(&units).ok()
        };
        let text = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
        };
        match text {
            Some(text) => Ok(Self {
                name,
                text: text.replace("\r\n", "\n"),
            }),
            None => Err(Fault::new(name, "not UTF-8 text: save it again as UTF-8")),
        }
    }

    pub fn ron<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let hint = match &error.code {
                ron::Error::NoSuchStructField {
                    expected, found, ..
                }
                | ron::Error::NoSuchEnumVariant {
                    expected, found, ..
                } => suggestion(found, expected.iter().copied()),
                _ => String::new(),
            };
            Fault {
                place: Some((error.span.start.line, error.span.start.col)),
                ..self.fault(format!("{}{hint}", error.code))
            }
        })
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::new(&self.name, cause)
    }

    /// A fault placed where `needle` first stands outside a comment, if it does.
    pub fn fault_at(&self, needle: &str, cause: impl std::fmt::Display) -> Fault {
        let place = self.text.lines().zip(1..).find_map(|(line, number)| {
            let before = &line[..line.find(needle)?];
            (!before.contains("//")).then(|| (number, before.chars().count() + 1))
        });
        Fault {
            place,
            ..self.fault(cause)
        }
    }
}
