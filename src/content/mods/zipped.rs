//! A mod in a zip file. Nothing is unpacked onto the disk, so nothing in it can reach outside.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs::File,
    io::{BufReader, Read},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use zip::{ZipArchive, result::ZipResult};

use super::manifest;
use crate::content::{
    Fault,
    disk::NOT_A_MOD,
    is_litter,
    limits::{MAX_FILES, MAX_FOLDER_DEPTH, MAX_ZIPPED_BYTES},
};

type Archive = ZipArchive<BufReader<File>>;

pub struct Zipped {
    pub path: PathBuf,
    archive: RefCell<Archive>,
    /// By the path that errors call each file by.
    indices: BTreeMap<PathBuf, usize>,
}

pub fn is_zip(path: &Path) -> bool {
    path.is_file()
        && path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

pub fn holds_content(path: &Path) -> bool {
    open(path).is_ok_and(|it| !entries(&it).is_empty())
}

fn open(path: &Path) -> ZipResult<Archive> {
    ZipArchive::new(BufReader::new(File::open(path)?))
}

/// The index and the path of each file of the mod, below any extra folder at the top.
fn entries(archive: &Archive) -> Vec<(usize, Vec<String>)> {
    let parts = |index| {
        // Some programs on Windows write its own separator.
        let name = archive.name_for_index(index)?.ok()?.replace('\\', "/");
        let parts = Vec::from_iter(name.split('/').filter(|&it| it != ".").map(str::to_owned));
        (!name.ends_with('/') && !parts.iter().any(|it| it != ".." && is_litter(it)))
            .then_some((index, parts))
    };
    let mut all = Vec::from_iter((0..archive.len()).filter_map(parts));
    let is_content = |parts: &[String]| matches!(parts, [top, _, ..] if matches!(&*top.to_lowercase(), "data" | "assets"));
    let inner_mods = all
        .iter()
        .filter(|it| it.1.get(1..).is_some_and(is_content));
    if let Ok(top) = inner_mods.map(|it| it.1[0].clone()).all_equal_value()
        && !all.iter().any(|it| is_content(&it.1))
    {
        all.retain(|it| it.1.len() > 1 && it.1[0] == top);
        all.iter_mut().for_each(|it| drop(it.1.remove(0)));
    }
    let is_mod = all.iter().any(|it| is_content(&it.1));
    all.retain(|(_, parts)| {
        is_mod && (is_content(parts) || parts.join("/").eq_ignore_ascii_case(manifest::FILE))
    });
    all
}

/// Gives `add` the names that lead to each file, and the path that errors call it by.
pub fn survey(
    path: &Path,
    mut add: impl FnMut(&[String], PathBuf) -> Result<(), String>,
) -> Result<Zipped, Fault> {
    let fault = |cause: String| Fault::new(path.display(), cause);
    let unreadable = |error| fault(format!("not a readable zip: {error}"));
    let mut archive = open(path).map_err(unreadable)?;
    let entries = entries(&archive);
    match entries.len() {
        0 => return Err(fault(NOT_A_MOD.into())),
        count if count > MAX_FILES => {
            return Err(fault(format!(
                "it has more than the limit of {MAX_FILES} files"
            )));
        }
        _ => {}
    }
    let (mut indices, mut total) = (BTreeMap::new(), 0_u64);
    for (index, parts) in entries {
        let (entry, shown) = (
            archive.by_index_raw(index).map_err(unreadable)?,
            PathBuf::from(format!("{}/{}", path.display(), parts.join("/"))),
        );
        total = total.saturating_add(entry.size());
        let verdict = if entry.is_symlink() || parts.iter().any(|it| it == "..") {
            Err("a link, or a path that leads out of its folder: put the file itself there".into())
        } else if parts.len() > MAX_FOLDER_DEPTH + 1 {
            Err(format!(
                "deeper than the limit of {MAX_FOLDER_DEPTH} folders"
            ))
        } else if total > MAX_ZIPPED_BYTES {
            Err(format!(
                "with it, the zip unpacks to more than the limit of {} MiB",
                MAX_ZIPPED_BYTES >> 20
            ))
        } else {
            add(&parts, shown.clone())
        };
        verdict.map_err(|cause| Fault::new(shown.display(), cause))?;
        indices.insert(shown, index);
    }
    Ok(Zipped {
        path: path.into(),
        archive: archive.into(),
        indices,
    })
}

impl Zipped {
    pub fn read(&self, shown: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
        let fault = |cause: String| Fault::new(shown.display(), cause);
        let mut archive = self.archive.borrow_mut();
        let entry = archive
            .by_index(self.indices[shown])
            .map_err(|it| fault(format!("cannot be read: {it}")))?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        if size > limit {
            return Err(fault(format!(
                "larger than the limit of {} KiB",
                limit >> 10
            )));
        }
        match entry.take(size + 1).read_to_end(&mut bytes) {
            Ok(count) if count as u64 == size => Ok(bytes),
            Ok(_) => Err(fault("it is not as long as the zip claims".into())),
            Err(error) => Err(fault(format!("cannot be read: {error}"))),
        }
    }
}
