//! Merging one run, which either home may have played further since they parted.

use std::path::PathBuf;

use super::{
    Difference, Merged,
    copying::{copy, digest_of, is_same, mark},
};
use crate::{
    content::{Fault, digest},
    store::{Home, SaveSlot, hall, home::remove, recording, save},
};

/// A run's files, by folder and ending, in the order in which the game writes them.
const PARTS: [(&str, &str); 6] = [
    (save::FOLDER, save::PREVIOUS),
    (save::FOLDER, save::CURRENT),
    (save::FOLDER, save::JOURNAL),
    (recording::FOLDER, ".json"),
    (hall::MORGUE, ".txt"),
    (hall::FOLDER, ".json"),
];

/// The run that a file is part of, by its path in the home.
pub fn id_of(name: &str) -> Option<&str> {
    let (folder, file) = name.split_once('/').filter(|it| !it.1.contains('/'))?;
    let id = PARTS
        .iter()
        .filter(|it| it.0 == folder)
        .find_map(|it| file.strip_suffix(it.1));
    id.filter(|it| !it.is_empty() && !it.starts_with('.'))
}

fn paths(home: &Home, id: &str) -> [PathBuf; 6] {
    PARTS.map(|(folder, ending)| home.path(folder, &format!("{id}{ending}")))
}

enum Standing {
    /// Ours is an earlier moment of theirs.
    Behind,
    UpToDate,
    /// Each has something that the other lacks, or one cannot be read.
    Parted,
}

fn standing(ours: &Home, our_id: &str, theirs: &Home, id: &str) -> Standing {
    let (here, there) = (paths(ours, our_id), paths(theirs, id));
    let covers = |all: &[PathBuf], some: &[PathBuf]| {
        some.iter()
            .zip(all)
            .all(|(it, other)| !it.exists() || is_same(it, other))
    };
    if covers(&here, &there) {
        return Standing::UpToDate;
    }
    if covers(&there, &here) {
        return Standing::Behind;
    }
    let has_only_theirs_ended = hall::has(theirs, id) && !hall::has(ours, our_id);
    // A replay alone is no run to play on, however far it goes.
    let has_only_theirs_a_save = there[1].exists() && !here[1].exists() && !hall::has(ours, our_id);
    let lacks_nothing = !has_only_theirs_ended && !has_only_theirs_a_save;
    match save::actions_of(ours, our_id).zip(save::actions_of(theirs, id)) {
        Some((ours, theirs)) if ours.starts_with(&theirs) && lacks_nothing => Standing::UpToDate,
        Some((ours, theirs)) if theirs.starts_with(&ours) => Standing::Behind,
        _ => Standing::Parted,
    }
}

/// What the copies of a run that went on in several ways have in common.
fn first_id(id: &str) -> &str {
    id.split('_').next().unwrap_or(id)
}

/// `our_ids` are those of the runs that were here before the merge.
pub fn merge(
    ours: &Home,
    our_ids: &[&str],
    theirs: &Home,
    id: &str,
    merged: &mut Merged,
) -> Result<(), Fault> {
    let there = paths(theirs, id);
    let mut earlier = None;
    for &our_id in our_ids.iter().filter(|it| first_id(it) == first_id(id)) {
        match standing(ours, our_id, theirs, id) {
            Standing::UpToDate => return Ok(()),
            Standing::Behind => earlier = earlier.or(Some(our_id)),
            Standing::Parted => {}
        }
    }
    let mut our_id = earlier.unwrap_or(id).to_owned();
    while earlier.is_none() && paths(ours, &our_id).iter().any(|it| it.exists()) {
        let digests = there.iter().flat_map(|it| digest_of(it));
        our_id = format!(
            "{our_id}_{}",
            mark(digest(digests.flat_map(u64::to_le_bytes)))
        );
    }
    let here = paths(ours, &our_id);
    let _lock = here
        .iter()
        .any(|it| it.exists())
        .then(|| SaveSlot::claim(ours, &our_id))
        .transpose()?;
    let (present, absent): (Vec<_>, Vec<_>) = there.iter().zip(&here).partition(|it| it.0.exists());
    present
        .into_iter()
        .try_for_each(|(from, to)| copy(from, to))?;
    // What is left of our save is of an earlier moment.
    let saves = ours.path(save::FOLDER, "");
    let is_replaced = hall::has(theirs, id)
        || theirs
            .path(save::FOLDER, &format!("{id}{}", save::CURRENT))
            .exists();
    absent
        .into_iter()
        .filter(|it| is_replaced && it.1.starts_with(&saves))
        .try_for_each(|it| remove(it.1))?;
    merged.runs += 1;
    if earlier.is_none() && our_id != id {
        merged.kept_both.push(Difference::Run(id.into()));
    }
    Ok(())
}
