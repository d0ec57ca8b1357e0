//! The bones folder. Its files may come from strangers, so nothing in them is trusted.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};

use super::{
    Home,
    home::{modified, remove, write_atomically},
    versioned::newer,
};
use crate::{
    content::{Content, Fault, Faults, Life, TextFile},
    model::{Bones, BonesPool},
};

const FOLDER: &str = "bones";
/// Heroes live in `data/`, so an empty file here stands for one who has vanished.
const AT_REST: &str = "heroes-at-rest";
const VERSION: usize = 1;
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

/// The Heroes and every usable file, with one warning for each file passed over.
pub fn read_pool(home: &Home, content: &Content) -> (BonesPool, Vec<Fault>) {
    let at_rest = home.list(AT_REST);
    let heroes = BonesPool::of_heroes(content)
        .0
        .into_iter()
        .filter(|hero| !at_rest.contains(&hero.key));
    let (files, warnings) = read_files(home, content);
    let by_key: BTreeMap<_, _> = heroes
        .chain(files)
        .map(|bones| (bones.key.clone(), bones))
        .collect();
    (BonesPool(by_key.into_values().collect()), warnings)
}

fn read_files(home: &Home, content: &Content) -> (Vec<Bones>, Vec<Fault>) {
    let names = home.list(FOLDER);
    let (mut found, mut warnings) = (Vec::new(), Vec::new());
    if names.len() > MAX_FILES {
        let cause = format!("only the first {MAX_FILES} files are read");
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
    let BonesFile { life, slain_by, .. } = content.read(&file)?;
    Ok(Bones::checked(key, life, &slain_by).map_err(|cause| file.fault(cause))?)
}

/// Whether the ghost of these bones can still be met.
pub fn still_walks(home: &Home, key: &str) -> bool {
    path_of(home, key).is_ok_and(|path| path.exists())
}

/// Writes a newly dead character. If that makes too many of their depth, the oldest of those who
/// have returned least often makes way.
pub fn bury(home: &Home, content: &Content, bones: &Bones) -> Result<(), Fault> {
    let _lock = home.lock(FOLDER)?;
    write(home, bones)?;
    let (mut rivals, _) = read_files(home, content);
    rivals.retain(|other| {
        other.key != bones.key && other.life.depth == bones.life.depth && !is_hero(content, other)
    });
    rivals.sort_by_cached_key(|other| {
        Reverse((other.returns(), modified(&home.path(FOLDER, &other.key))))
    });
    let mut surplus = rivals
        .iter()
        .skip(content.ghosts.files_per_depth as usize - 1);
    surplus.try_for_each(|other| remove(&home.path(FOLDER, &other.key)))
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
        _ if is_hero(content, bones)
            && !path.exists()
            && !home.list(AT_REST).contains(&bones.key) =>
        {
            write(home, bones)
        }
        _ => Ok(()),
    }
}

pub fn lay_to_rest(home: &Home, content: &Content, bones: &Bones) -> Result<(), Fault> {
    let _lock = home.lock(FOLDER)?;
    let path = path_of(home, &bones.key)?;
    if is_hero(content, bones) {
        write_atomically(&home.path(AT_REST, &bones.key), &[])?;
    }
    remove(&path)
}

fn is_hero(content: &Content, bones: &Bones) -> bool {
    BonesPool::of_heroes(content)
        .0
        .iter()
        .any(|hero| hero.key == bones.key)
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
