//! Reading what was stored under ids that have since been changed, or taken away with their mod.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{BackgroundDef, Content, Definition, Faults, Id, SpeciesDef, TerrainDef};
use crate::notation::{
    Names, Node, RecoveringReader,
    id::{Reference, Substitutes, collecting_references, substituting},
};

/// Takes each entry's `was` out of a file, and returns what they say.
pub(super) fn take_from(kind: &'static str, tree: &mut Node, faults: &mut Faults) -> Substitutes {
    let claims = Vec::from_iter(
        tree.pairs_mut()
            .into_iter()
            .flatten()
            .filter_map(|(id, entry)| {
                Some((entry.take("was")?, Id::<()>::new(id.name()?).as_str()))
            }),
    );
    let mut renames = Substitutes::new();
    for (list, id) in claims {
        let mut reader = RecoveringReader::new(faults, Names::Checked);
        for old in reader
            .read::<Vec<String>>(&list)
            .into_iter()
            .flat_map(|it| it.value)
        {
            let name = Id::<()>::new(&old).as_str();
            if tree.get(name).is_some() {
                faults.push(list.place.fault(format!(
                    "there is still a {kind} {name:?}: remove it, or take it out of this list"
                )));
            } else if let Some(rival) = renames
                .insert(Reference { kind, name }, id)
                .filter(|&it| it != id)
            {
                faults.push(list.place.fault(format!(
                    "{rival:?} was {name:?} too: only one can take its place"
                )));
            }
        }
    }
    renames
}

impl Content {
    /// Runs a parser of something stored, which then reads each old id as today's.
    pub(crate) fn following_renames<T>(&self, parse: impl FnOnce() -> T) -> T {
        substituting(&self.renames, parse)
    }

    pub(crate) fn has_renames(&self) -> bool {
        !self.renames.is_empty()
    }

    /// The id that something of this kind has now, if it has been renamed.
    pub(crate) fn renamed<T: Definition>(&self, old: &str) -> Option<&'static str> {
        self.renames
            .iter()
            .find(|it| it.0.kind == T::KIND && it.0.name == old)
            .map(|it| *it.1)
    }

    /// A value with today's ids. Ground, a people or a background that is gone becomes the usual one, and
    /// for any other id the smallest part that holds it is left out. `None` if that is all of it.
    pub(crate) fn salvaged<T: Serialize + DeserializeOwned>(&self, mut json: Value) -> Option<T> {
        let (mut substitutes, mut lost) = (self.renames.clone(), Vec::new());
        let (_, references) =
            collecting_references(|| self.following_renames(|| T::deserialize(&json)));
        for id in references.into_iter().filter(|&it| !self.defines(it)) {
            match id.kind {
                TerrainDef::KIND => {
                    _ = substitutes.insert(
                        id,
                        self.region_at(super::Road::MAIN.at(1)).tiles.floor.as_str(),
                    )
                }
                SpeciesDef::KIND => _ = substitutes.insert(id, self.rules.start.species.as_str()),
                BackgroundDef::KIND => {
                    _ = substitutes.insert(id, self.rules.start.background.as_str())
                }
                _ => lost.push(id),
            }
        }
        while let Some(path) = path_to_lost::<T>(&json, &lost) {
            let shorter = (1..=path.len())
                .rev()
                .map(|length| without(json.clone(), &path[..length]));
            json = shorter.flatten().find(|it| T::deserialize(it).is_ok())?;
        }
        (!json
            .as_str()
            .is_some_and(|name| lost.iter().any(|it| it.name == name)))
        .then_some(())?;
        substituting(&substitutes, || T::deserialize(&json).ok())
    }
}

/// The keys and indices that lead to the first use of one of these ids. Something of another kind may have the
/// same name, so each place is tried with a marker in it, to see what it is read as.
fn path_to_lost<T: DeserializeOwned>(json: &Value, lost: &[Reference]) -> Option<Vec<String>> {
    const MARKER: &str = "\u{1}";
    let is_use_of = |id: &Reference, path: &[String], is_key: bool| {
        let mut marked = json.clone();
        let (holder, last) = holder_of(&mut marked, path)?;
        if is_key {
            let fields = holder.as_object_mut()?;
            let part = fields.remove(last)?;
            fields.insert(MARKER.into(), part);
        } else {
            *part_mut(holder, last)? = MARKER.into();
        }
        let (_, read) = collecting_references(|| T::deserialize(&marked));
        read.into_iter()
            .find(|it| it.kind == id.kind && it.name == MARKER)
    };
    lost.iter().find_map(|id| {
        let mut places = paths_to(json, id.name).into_iter();
        places.find_map(|(path, is_key)| is_use_of(id, &path, is_key).map(|_| path))
    })
}

/// The keys and indices that lead to each key or text inside it that is this name, and whether it is a key.
fn paths_to(json: &Value, name: &str) -> Vec<(Vec<String>, bool)> {
    let parts: Vec<_> = match json {
        Value::Array(items) => (0..).map(|it: usize| it.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.keys().cloned().zip(fields.values()).collect(),
        _ => Vec::new(),
    };
    let within = |(step, part): (String, &Value)| {
        let as_key = (step == name).then(|| (Vec::new(), true));
        let as_text = (part.as_str() == Some(name)).then(|| (Vec::new(), false));
        let rests = as_key
            .into_iter()
            .chain(as_text)
            .chain(paths_to(part, name));
        rests.map(move |(rest, is_key)| ([vec![step.clone()], rest].concat(), is_key))
    };
    parts.into_iter().flat_map(within).collect()
}

fn part_mut<'a>(json: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match json {
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        other => other.get_mut(step),
    }
}

/// The list or object that holds the end of a path, and the last step into it.
fn holder_of<'a>(json: &'a mut Value, path: &'a [String]) -> Option<(&'a mut Value, &'a str)> {
    let (last, above) = path.split_last()?;
    Some((
        above.iter().try_fold(json, |it, step| part_mut(it, step))?,
        last,
    ))
}

fn without(mut json: Value, path: &[String]) -> Option<Value> {
    let (holder, last) = holder_of(&mut json, path)?;
    match holder {
        Value::Array(items) => drop(items.remove(last.parse().ok()?)),
        other => drop(other.as_object_mut()?.remove(last)),
    }
    Some(json)
}
