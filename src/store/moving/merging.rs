//! Bringing one home's files into another. Nothing is replaced but by a later state of itself.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use itertools::Itertools;

use super::{
    Merged,
    archive::{SPARE_MODS, files_of, set_modified},
    runs,
};
use crate::{
    content::{Content, Fault, digest},
    store::{
        Home, bones,
        digesting::digest_of_file,
        home::{MODS, create_parent, modified, stream_atomically, unwritable},
        memory, settings,
    },
    widgets::Settings,
};

pub fn merge(ours: &Home, theirs: &Home, content: &Content) -> Result<Merged, Fault> {
    let (mut merged, mut files) = (Merged::default(), files_of(theirs)?);
    let run_ids = files
        .extract_if(.., |it| runs::id_of(it).is_some())
        .filter_map(|it| Some(runs::id_of(&it)?.to_owned()));
    for id in run_ids.unique().collect_vec() {
        runs::merge(ours, theirs, &id, &mut merged)?;
    }
    let of_mods = files
        .extract_if(.., |it| mod_of(it).is_some())
        .into_group_map_by(|it| mod_of(it).map(str::to_owned));
    for (name, files) in of_mods.into_iter().sorted() {
        merge_mod(ours, theirs, &name.unwrap_or_default(), &files, &mut merged)?;
    }
    let has_all_memory = memory::merge(ours, theirs)?;
    for name in files {
        let (folder, file) = name.split_once('/').unwrap_or(("", &name));
        let (here, there) = (ours.path(folder, file), theirs.path(folder, file));
        let is_taken_in = match (folder, file) {
            (memory::FOLDER, memory::SHARES) => true,
            (memory::FOLDER, memory::FILE) => has_all_memory,
            ("", settings::FILE) if here.exists() => Settings::merge(ours, theirs)?,
            (bones::FOLDER, key) => bones::take_later(ours, theirs, content, key)?,
            _ => false,
        };
        if !is_taken_in && add_beside(&there, &here, &mut merged)? && folder == bones::FOLDER {
            merged.ghosts += 1;
        }
    }
    Ok(merged)
}

/// Copies a file, under another name if its own is taken, and says whether it was new.
fn add_beside(from: &Path, to: &Path, merged: &mut Merged) -> Result<bool, Fault> {
    let (stem, extension) = (
        to.file_stem().unwrap_or_default(),
        to.extension().unwrap_or_default(),
    );
    let other = to
        .with_file_name(format!("{}-{}", stem.display(), mark(digest_of(from)?)))
        .with_added_extension(extension);
    if is_same(from, to) || other.exists() {
        return Ok(false);
    }
    if to.symlink_metadata().is_err() {
        return copy(from, to).map(|()| true);
    }
    merged.kept_both.push(format!(
        "{} differs between the two, and the other is kept as {}.",
        to.display(),
        other.display()
    ));
    copy(from, &other).map(|()| true)
}

fn mod_of(name: &str) -> Option<&str> {
    let (folder, rest) = name.split_once('/')?;
    Some(rest.split_once('/').filter(|_| folder == MODS)?.0)
}

/// A mod moves whole, since half of one version and half of another would be neither.
fn merge_mod(
    ours: &Home,
    theirs: &Home,
    name: &str,
    files: &[String],
    merged: &mut Merged,
) -> Result<(), Fault> {
    let (from, mut to) = (theirs.path(MODS, name), ours.path(MODS, name));
    if files
        .iter()
        .all(|it| is_same(&theirs.path("", it), &ours.path("", it)))
    {
        return Ok(());
    }
    let is_taken = to.symlink_metadata().is_ok();
    if is_taken {
        let digests: Vec<_> = files
            .iter()
            .map(|it| digest_of(&theirs.path("", it)))
            .try_collect()?;
        let all = digest(
            digests
                .into_iter()
                .flat_map(u64::to_le_bytes)
                .chain(files.concat().bytes()),
        );
        to = ours.path(SPARE_MODS, &format!("{name}-{}", mark(all)));
        if to.exists() {
            return Ok(());
        }
        merged.kept_both.push(format!(
            "The mod {name} differs between the two. The other is in {}, switched off.",
            to.display()
        ));
    }
    merged.mods += usize::from(!is_taken);
    create_parent(&to)
        .and_then(|()| fs::rename(from, &to))
        .map_err(|error| unwritable(&to, error))
}

/// Tells a second thing of one name from the first, in the same way at every merge.
pub fn mark(digest: u64) -> String {
    format!("{:08x}", digest as u32)
}

pub fn digest_of(path: &Path) -> Result<u64, Fault> {
    digest_of_file(path)
        .map_err(|error| Fault::new(path.display(), format!("cannot be read: {error}")))
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    matches!((digest_of_file(one), digest_of_file(other)), (Ok(one), Ok(other)) if one == other)
}

pub fn copy(from: &Path, to: &Path) -> Result<(), Fault> {
    stream_atomically(to, |out| io::copy(&mut File::open(from)?, out))?;
    set_modified(to, modified(from));
    Ok(())
}
