//! The bones folder. Its files may come from strangers, so nothing in them is trusted.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use rand::RngExt;
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};

use super::{
    Home,
    home::{modified, remove, write_atomically},
    versioned::newer,
};
use crate::{
    content::{Content, Fault, Faults, Life, TextFile, digest},
    engine::{Bones, BonesPool, Stream},
};

pub(super) const FOLDER: &str = "bones";
/// Heroes live in `data/`, so an empty file here stands for one who has vanished.
pub(super) const AT_REST: &str = "heroes-at-rest";
/// Version 2 only adds fields that may be left out, so it reads version 1 as it is.
const VERSION: usize = 2;
const MAX_BYTES: u64 = 16 << 10;
const MAX_FILES: usize = 1_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BonesFile {
    version: usize,
    life: Life,
    #[serde(default)]
    slain_by: Vec<String>,
}

#[derive(Deserialize)]
struct Header {
    version: usize,
}

/// The Heroes and the files that may rise in the run of this seed, with one warning for each file
/// passed over.
pub fn read_pool(home: &Home, content: &Content, seed: u64) -> (BonesPool, Vec<Fault>) {
    let at_rest = home.list(AT_REST);
    let heroes = BonesPool::of_heroes(content)
        .0
        .into_iter()
        .filter(|hero| !at_rest.contains(&hero.key));
    let (files, warnings) = read_files(home, content);
    let by_key: BTreeMap<_, _> = heroes
        .chain(few_of_each_depth(files, content, seed))
        .map(|bones| (bones.key.clone(), bones))
        .collect();
    (BonesPool(by_key.into_values().collect()), warnings)
}

/// The newest of a depth always may rise, and then those who have returned most often. The seed
/// chooses among the rest, so that every file has its turn.
fn few_of_each_depth(newest_first: Vec<Bones>, content: &Content, seed: u64) -> Vec<Bones> {
    let (mut chosen, others): (Vec<_>, Vec<_>) =
        newest_first.into_iter().partition(|it| it.is_hero(content));
    for mut rivals in others
        .into_iter()
        .into_group_map_by(|it| it.life.depth)
        .into_values()
    {
        let lot = |bones: &Bones| {
            Stream::Ghosts
                .generator(seed, &[digest(bones.key.bytes())])
                .random::<u64>()
        };
        rivals[0].is_fresh = rivals[0].slain_by.is_empty();
        rivals[1..].sort_by_cached_key(|it| (Reverse(it.returns()), lot(it)));
        chosen.extend(
            rivals
                .into_iter()
                .take(content.ghosts.files_per_depth as usize),
        );
    }
    chosen
}

/// Newest first.
fn read_files(home: &Home, content: &Content) -> (Vec<Bones>, Vec<Fault>) {
    let mut names = home.list(FOLDER);
    names.sort_by_cached_key(|name| Reverse(modified(&home.path(FOLDER, name))));
    let (mut found, mut warnings) = (Vec::new(), Vec::new());
    if names.len() > MAX_FILES {
        let cause = format!("only the newest {MAX_FILES} files are read");
        warnings.push(Fault::new(home.path(FOLDER, "").display(), cause));
    }
    for key in names.into_iter().take(MAX_FILES) {
        let path = home.path(FOLDER, &key);
        match read_file(&path, key, content) {
            Ok(bones) => found.push(bones),
            // Another game may have just taken it.
            Err(_) if path.symlink_metadata().is_err() => {}
            Err(faults) => warnings.extend(
                faults
                    .0
                    .into_iter()
                    .next()
                    .map(|fault| fault.adding("passed over")),
            ),
        }
    }
    (found, warnings)
}

fn read_file(path: &Path, key: String, content: &Content) -> Result<Bones, Faults> {
    let file = TextFile::read_at_most(path, MAX_BYTES)?;
    let Header { version } = file.ron()?;
    if version > VERSION {
        return Err(file.fault(newer(version, VERSION)).into());
    }
    let BonesFile { life, slain_by, .. } = content.following_renames(|| content.read(&file))?;
    Ok(Bones::checked(key, life, &slain_by).map_err(|cause| file.fault(cause))?)
}

/// Whether the ghost of these bones can still be met.
pub fn still_walks(home: &Home, key: &str) -> bool {
    path_of(home, key).is_ok_and(|path| path.exists())
}

/// Whether the file of these bones already tells of their latest return.
pub fn has_returned(home: &Home, content: &Content, bones: &Bones) -> bool {
    let on_file = path_of(home, &bones.key)
        .ok()
        .and_then(|path| read_file(&path, bones.key.clone(), content).ok());
    on_file.is_some_and(|it| it.slain_by.starts_with(&bones.slain_by))
}

/// Writes a newly dead character.
pub fn bury(home: &Home, bones: &Bones) -> Result<(), Fault> {
    let _lock = home.lock(FOLDER)?;
    write(home, bones)
}

/// Adds a ghost's latest slayer to its file as that is now, since other games may have met it too.
pub fn strengthen(home: &Home, content: &Content, bones: &Bones) -> Result<(), Fault> {
    let _lock = home.lock(FOLDER)?;
    let path = path_of(home, &bones.key)?;
    match (
        read_file(&path, bones.key.clone(), content),
        bones.slain_by.last(),
    ) {
        (Ok(on_file), Some(slayer)) => write(home, &on_file.slain_again(slayer)),
        _ if bones.is_hero(content)
            && !path.exists()
            && !home.list(AT_REST).contains(&bones.key) =>
        {
            write(home, bones)
        }
        _ => Ok(()),
    }
}

/// Adds to each ghost that both homes have the slayers that only theirs knows of, and returns their keys for them.
pub(super) fn merge_shared(ours: &Home, theirs: &Home) -> Result<Vec<String>, Fault> {
    let _lock = ours.lock(FOLDER)?;
    // The ids go unchecked, since they may be of a mod that is not loaded.
    let read_all = |home: &Home| {
        let read = |key: String| {
            let file = TextFile::read_at_most(&home.path(FOLDER, &key), MAX_BYTES).ok()?;
            let BonesFile {
                version,
                life,
                slain_by,
            } = file.ron().ok()?;
            Bones::checked(key, life, &slain_by)
                .ok()
                .filter(|_| version <= VERSION)
        };
        home.list(FOLDER).into_iter().filter_map(read).collect_vec()
    };
    let (mut known, mut shared) = (read_all(ours), Vec::new());
    for there in read_all(theirs) {
        if let Some(here) = known.iter_mut().find(|it| it.life == there.life) {
            if here.add_slayers_of(&there) {
                write(ours, here)?;
            }
            shared.push(there.key);
        }
    }
    Ok(shared)
}

pub fn lay_to_rest(home: &Home, content: &Content, bones: &Bones) -> Result<(), Fault> {
    let _lock = home.lock(FOLDER)?;
    let path = path_of(home, &bones.key)?;
    if bones.is_hero(content) {
        write_atomically(&home.path(AT_REST, &bones.key), &[])?;
    }
    remove(&path)
}

fn write(home: &Home, bones: &Bones) -> Result<(), Fault> {
    let path = path_of(home, &bones.key)?;
    let file = BonesFile {
        version: VERSION,
        life: bones.life.clone(),
        slain_by: bones.slain_by.clone(),
    };
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let text = options
        .to_string_pretty(&file, PrettyConfig::new().compact_arrays(true))
        .map_err(|error| Fault::new(path.display(), error))?;
    write_atomically(&path, format!("{text}\n").as_bytes())
}

/// A key can arrive in someone else's save, so it must not lead out of the folder.
fn path_of(home: &Home, key: &str) -> Result<PathBuf, Fault> {
    match Path::new(key).file_name() == Some(key.as_ref()) {
        true => Ok(home.path(FOLDER, key)),
        false => Err(Fault::new(
            FOLDER,
            format!("{key:?} is not the name of a file"),
        )),
    }
}
