//! Bringing one home's files into another. Nothing is replaced but by a later state of itself.

use std::{
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{
    Difference, Merged,
    archive::{SPARE_MODS, files_of},
    copying::{copy, digest_of, is_same, mark},
    runs,
};
use crate::{
    content::{Fault, SWITCHED_OFF, digest, switched, switched_off},
    store::{
        Home, bones,
        home::{MODS, create_parent, unwritable},
        memory, settings, write_atomically,
    },
    widgets::Settings,
};

pub fn merge(ours: &Home, theirs: &Home) -> Result<Merged, Fault> {
    let (mut merged, mut files) = (Merged::default(), files_of(theirs)?);
    let our_files = files_of(ours)?;
    let our_runs = our_files
        .iter()
        .filter_map(|it| runs::id_of(it))
        .unique()
        .collect_vec();
    let run_ids = files
        .extract_if(.., |it| runs::id_of(it).is_some())
        .filter_map(|it| Some(runs::id_of(&it)?.to_owned()));
    for id in run_ids.unique().collect_vec() {
        runs::merge(ours, &our_runs, theirs, &id, &mut merged)?;
    }
    let of_mods = files
        .extract_if(.., |it| mod_of(it).is_some())
        .into_group_map_by(|it| mod_of(it).map(str::to_owned));
    for (name, files) in of_mods.into_iter().sorted() {
        let name = name.unwrap_or_default();
        let our_parts = our_files.iter().filter(|it| mod_of(it) == Some(&name));
        let is_alike = |it: &String| is_same(&theirs.path("", it), &ours.path("", it));
        if name != SWITCHED_OFF && !(our_parts.eq(&files) && files.iter().all(is_alike)) {
            merge_mod(ours, theirs, &name, &files, &mut merged)?;
        }
    }
    let has_all_memory = memory::merge(ours, theirs)?;
    let shared_ghosts = bones::merge_shared(ours, theirs)?;
    for name in files {
        let (folder, file) = name.split_once('/').unwrap_or(("", &name));
        let (here, there) = (ours.path(folder, file), theirs.path(folder, file));
        let is_taken_in = match (folder, file) {
            (memory::FOLDER, memory::SHARES) => true,
            (memory::FOLDER, memory::FILE) => has_all_memory,
            ("", settings::FILE) => Settings::merge(ours, theirs)?,
            (bones::FOLDER, key) => shared_ghosts.iter().any(|it| it == key),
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
    let other = marked(to, digest_of(from)?);
    if is_same(from, to) || other.exists() {
        return Ok(false);
    }
    if to.symlink_metadata().is_err() {
        return copy(from, to).map(|()| true);
    }
    merged.kept_both.push(Difference::File {
        ours: to.into(),
        spare: other.clone(),
    });
    copy(from, &other).map(|()| true)
}

fn mod_of(name: &str) -> Option<&str> {
    let (folder, rest) = name.split_once('/')?;
    rest.split('/').next().filter(|_| folder == MODS)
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
        let spare = ours.path(SPARE_MODS, name);
        to = match from.is_dir() {
            true => spare.with_file_name(format!("{name}-{}", mark(all))),
            false => marked(&spare, all),
        };
        if to.exists() {
            return Ok(());
        }
        merged.kept_both.push(Difference::Mod {
            name: name.into(),
            spare: to.clone(),
        });
    }
    if !is_taken && switched_off(&theirs.mods()).contains(name.trim()) {
        let (list, text) = switched(&ours.mods(), name, false);
        write_atomically(&list, text.as_bytes())?;
    }
    merged.mods += usize::from(!is_taken && !name.ends_with(".txt"));
    create_parent(&to)
        .and_then(|()| fs::rename(from, &to))
        .map_err(|error| unwritable(&to, error))
}

fn marked(file: &Path, digest: u64) -> PathBuf {
    let stem = file.file_stem().unwrap_or_default();
    file.with_file_name(format!("{}-{}", stem.display(), mark(digest)))
        .with_added_extension(file.extension().unwrap_or_default())
}
