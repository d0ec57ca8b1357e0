//! Mods: finding their files, and the order in which they are laid over the game.

pub mod clashes;
pub mod folder;
pub mod manifest;
pub mod shelf;
mod zipped;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use semver::VersionReq;

use self::{folder::Folder, manifest::Manifest};
use super::{Fault, Faults, blob::tree_of, disk::name_of, suggestion};
use crate::notation::{Names, Node, RecoveringReader};

pub struct Mod {
    pub id: String,
    pub path: PathBuf,
    pub files: Folder,
    pub manifest: Manifest,
    /// Of `mod.ron`, for saying where a fault is.
    tree: Option<Node>,
}

impl Mod {
    pub fn open(path: &Path, faults: &mut Faults) -> Self {
        let files = Folder::of_mod(path, faults);
        let tree = files
            .read(manifest::FILE)
            .and_then(|it| tree_of(it, faults));
        let mut reader = RecoveringReader::new(faults, Names::Ignored);
        let manifest: Manifest = tree
            .as_ref()
            .and_then(|it| reader.read(it))
            .map(|it| it.value)
            .unwrap_or_default();
        let own_name = || match zipped::is_zip(path) {
            true => name_of(&path.with_extension("")),
            false => name_of(&path.canonicalize().unwrap_or_else(|_| path.into())),
        };
        Self {
            id: manifest.id.clone().unwrap_or_else(own_name),
            path: path.into(),
            files,
            manifest,
            tree,
        }
    }

    fn earlier_ids(&self) -> impl Iterator<Item = &String> {
        self.manifest.needs.keys().chain(&self.manifest.after)
    }

    /// Placed as far along these fields of `mod.ron` as they go.
    fn fault(&self, fields: &[&str], cause: String) -> Fault {
        let Some(tree) = &self.tree else {
            return Fault::new(self.path.display(), cause);
        };
        fields
            .iter()
            .fold(tree, |node, field| node.get(field).unwrap_or(node))
            .place
            .fault(cause)
    }
}

/// As they were given, except that each waits for those that it follows.
pub fn in_order(mut waiting: Vec<Mod>, faults: &mut Faults) -> Vec<Mod> {
    waiting
        .iter()
        .for_each(|it| check_needs(it, &waiting, faults));
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let awaited = |index: usize| {
            waiting
                .iter()
                .position(|it| waiting[index].earlier_ids().contains(&it.id))
        };
        let next = (0..waiting.len())
            .find(|&it| awaited(it).is_none())
            .unwrap_or_else(|| {
                // Every one waits for another, so this walk is in a cycle by its end.
                let walk = |from| std::iter::successors(Some(from), |&it| awaited(it));
                let first = walk(0).nth(waiting.len()).unwrap_or(0);
                let cycle = walk(first)
                    .skip(1)
                    .take_while_inclusive(|&it| it != first)
                    .map(|it| &waiting[it].id)
                    .join(" → ");
                faults.push(waiting[first].fault(
                    &["needs"],
                    format!(
                        "a cycle: these mods wait for each other ({} → {cycle})",
                        waiting[first].id
                    ),
                ));
                first
            });
        ordered.push(waiting.remove(next));
    }
    ordered
}

fn check_needs(this: &Mod, all: &[Mod], faults: &mut Faults) {
    let twin = all
        .iter()
        .find(|it| it.id == this.id && it.path != this.path);
    if let Some(twin) = twin.filter(|_| this.manifest.id.is_some()) {
        faults.push(this.fault(
            &["id"],
            format!(
                "{} has the id {:?} too: keep one",
                twin.path.display(),
                this.id
            ),
        ));
    }
    for (id, wanted) in &this.manifest.needs {
        let version = all
            .iter()
            .find(|it| it.id == *id)
            .map(|it| &it.manifest.version);
        let cause = match version {
            None => format!(
                "it needs the mod {id:?}, which is missing or switched off{}",
                suggestion(id, all.iter().map(|it| &*it.id))
            ),
            Some(_) if wanted.0 == VersionReq::STAR => continue,
            Some(Some(version)) if wanted.0.matches(&version.0) => continue,
            Some(Some(version)) => format!(
                "it needs version {} of {id:?}, but that is version {}",
                wanted.0, version.0
            ),
            Some(None) => format!(
                "it needs version {} of {id:?}, but that gives no version",
                wanted.0
            ),
        };
        faults.push(this.fault(&["needs", id], cause));
    }
}
