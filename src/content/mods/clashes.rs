//! Finding where one mod undoes another's change without meaning to.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Mod, manifest};
use crate::{
    content::{Fault, Faults, blob::tree_of, paths::LESSONS},
    notation::Node,
};

/// One thing that a mod sets: a field, or a whole file.
struct Change<'a> {
    by: &'a Mod,
    /// `None` for a file that is not merged.
    value: Option<Node>,
}

/// A mod that follows another by its `mod.ron` means to have the last word.
pub fn between(mods: &[Mod]) -> Vec<Fault> {
    let (mut warnings, mut earlier) = (
        Faults::default(),
        BTreeMap::<Vec<String>, Vec<Change>>::new(),
    );
    for this in mods.iter().filter(|_| mods.len() > 1) {
        let (followed, changes) = (followed_by(this, mods), changes_of(this));
        for (path, value) in changes
            .iter()
            .filter(|it| !it.1.as_ref().is_some_and(Node::is_list_change))
        {
            let around = (1..path.len()).filter_map(|length| earlier.get(&path[..length]));
            // An entry that was written whole, as with `Replace`, is there to be changed in part.
            let removed = around.flatten().filter(|it| {
                it.value
                    .as_ref()
                    .is_some_and(|it| it.name() == Some("Remove"))
            });
            let inside = earlier
                .range(path.clone()..)
                .take_while(|it| it.0.starts_with(path))
                .flat_map(|it| it.1);
            let differs = |it: &&Change| match (&it.value, value) {
                (Some(old), Some(new)) => old.to_string() != new.to_string(),
                _ => true,
            };
            let Some(loser) = removed
                .chain(inside)
                .filter(|it| !followed.contains(&it.by.id))
                .find(differs)
            else {
                continue;
            };
            let cause = format!(
                "the mod {:?} changes {} too, and this one wins; if that is meant, put after: [{:?}] in its mod.ron",
                loser.by.id,
                path[usize::from(path.len() > 1)..].join("."),
                loser.by.id,
            );
            warnings.push(match value {
                Some(value) => value.place.fault(cause),
                None => Fault::new(this.files.files[&path[0]].display(), cause),
            });
            if warnings.is_full() {
                return warnings.0;
            }
        }
        for (path, value) in changes {
            earlier
                .entry(path)
                .or_default()
                .push(Change { by: this, value });
        }
    }
    warnings.0
}

/// Directly, or through others.
fn followed_by<'a>(this: &'a Mod, mods: &'a [Mod]) -> BTreeSet<&'a String> {
    let (mut found, mut ahead) = (BTreeSet::new(), this.earlier_ids().collect_vec());
    while let Some(id) = ahead.pop() {
        if found.insert(id) {
            ahead.extend(
                mods.iter()
                    .filter(|it| it.id == *id)
                    .flat_map(Mod::earlier_ids),
            );
        }
    }
    found
}

/// Each by its file, and then the keys that lead to it.
fn changes_of(this: &Mod) -> Vec<(Vec<String>, Option<Node>)> {
    let mut changes = Vec::new();
    for file in this.files.files.keys().filter(|&it| it != manifest::FILE) {
        if !file.ends_with(".ron")
            || LESSONS.name(file).is_some()
            || file == crate::content::paths::TITLE
        {
            changes.push((vec![file.clone()], None));
        } else if let Some(tree) = this
            .files
            .read(file)
            .and_then(|it| tree_of(it, &mut Faults::default()))
        {
            gather(vec![file.clone()], &tree, &mut changes);
        }
    }
    changes
}

fn gather(path: Vec<String>, node: &Node, changes: &mut Vec<(Vec<String>, Option<Node>)>) {
    if !node.is_merged() {
        return changes.push((path, Some(node.clone())));
    }
    for (key, value) in node.pairs() {
        let key = key.name().map_or_else(|| key.to_string(), str::to_owned);
        gather([&path[..], &[key]].concat(), value, changes);
    }
}
