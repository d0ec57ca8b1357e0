//! Finding `data/` and `assets/` among the folders on a disk.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::is_litter;

pub const NOT_A_MOD: &str = "not a mod: it has no data/ or assets/ folder";

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// What is in a folder, in order, but for litter.
pub fn contents(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| !is_litter(&name_of(path)));
    paths.sort();
    paths
}

/// Its `data/` and `assets/`, in whatever case they are written.
pub fn content_folders(folder: &Path) -> Vec<PathBuf> {
    let mut folders = contents(folder);
    folders.retain(|it| matches!(&*name_of(it).to_lowercase(), "data" | "assets") && it.is_dir());
    folders
}

pub fn holds_content(folder: &Path) -> bool {
    !content_folders(folder).is_empty()
}

/// Where a mod's `data/` and `assets/` are. Unpacking often puts them one folder further in.
pub fn top_of(folder: &Path) -> PathBuf {
    let inner = Vec::from_iter(
        contents(folder)
            .into_iter()
            .filter(|it| it.is_dir() && holds_content(it)),
    );
    match inner.as_slice() {
        [only] if !holds_content(folder) && !only.is_symlink() => only.clone(),
        _ => folder.into(),
    }
}
