//! The files of one mod, or of the game's own folder, by their paths within it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    manifest,
    zipped::{self, Zipped},
};
use crate::{
    content::{
        Fault, Faults,
        blob::Blob,
        disk::{NOT_A_MOD, content_folders, contents, holds_content, name_of, top_of},
        limits::{MAX_FILES, MAX_FOLDER_DEPTH, largest_file},
    },
    notation::text_file::read_limited,
};

#[derive(Default)]
pub struct Folder {
    /// Each with the path that errors call it by.
    pub files: BTreeMap<String, PathBuf>,
    zip: Option<Zipped>,
}

pub fn is_mod(path: &Path) -> bool {
    match zipped::is_zip(path) {
        true => zipped::holds_content(path),
        false => holds_content(&top_of(path)),
    }
}

impl Folder {
    pub fn of_mod(path: &Path, faults: &mut Faults) -> Self {
        match zipped::is_zip(path) {
            true => faults.keep(Self::of_zip(path)).unwrap_or_default(),
            false => Self::survey(
                &top_of(path),
                Some(&path.canonicalize().unwrap_or_else(|_| path.into())),
                faults,
            ),
        }
    }

    fn of_zip(path: &Path) -> Result<Self, Fault> {
        let mut folder = Self::default();
        folder.zip = Some(zipped::survey(path, |names, shown| {
            folder.add(names, shown)
        })?);
        Ok(folder)
    }

    /// The files whose changes are changes to it.
    pub fn on_disk(&self) -> Vec<&PathBuf> {
        self.zip
            .as_ref()
            .map_or_else(|| self.files.values().collect(), |it| vec![&it.path])
    }

    /// Fails for a second file of one name.
    fn add(&mut self, names: &[String], shown: PathBuf) -> Result<(), String> {
        match self.files.insert(key_for(names), shown) {
            Some(twin) => Err(format!(
                "{} differs from it only in capitals: keep one",
                twin.display()
            )),
            None => Ok(()),
        }
    }

    /// No link may lead beyond the `fence`, if there is one.
    pub fn survey(folder: &Path, fence: Option<&Path>, faults: &mut Faults) -> Self {
        let mut found = Self::default();
        let mut pending: Vec<_> = content_folders(folder)
            .into_iter()
            .map(|it| (it, Vec::new()))
            .collect();
        if pending.is_empty() && fence.is_some() {
            faults.push(Fault::new(folder.display(), NOT_A_MOD));
        }
        let is_manifest =
            |it: &PathBuf| fence.is_some() && name_of(it).eq_ignore_ascii_case(manifest::FILE);
        pending.extend(
            contents(folder)
                .into_iter()
                .filter(is_manifest)
                .map(|it| (it, Vec::new())),
        );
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
                if let Err(cause) = found.add(&names, path.clone()) {
                    refuse(cause);
                }
            } else if names.len() > MAX_FOLDER_DEPTH {
                refuse(format!(
                    "deeper than the limit of {MAX_FOLDER_DEPTH} folders"
                ));
            } else {
                pending.extend(contents(&path).into_iter().map(|it| (it, names.clone())));
            }
        }
        found
    }

    pub fn read(&self, path: &str) -> Option<Result<Blob, Fault>> {
        let (file, limit) = (self.files.get(path)?, largest_file(path));
        let bytes = match &self.zip {
            Some(zip) => zip.read(file, limit),
            None => read_limited(file, limit),
        };
        Some(bytes.map(|bytes| (file.display().to_string(), bytes.into())))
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
