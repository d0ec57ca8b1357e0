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
        let mut reader = RecoveringReader {
            faults,
            names: Names::Checked,
            vet: &|_| Ok(()),
            donor: &|| None,
        };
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
                _ => lost.push(id.name),
            }
        }
        while let Some(path) = path_to(&json, &lost) {
            let shorter = (1..=path.len())
                .rev()
                .map(|length| without(json.clone(), &path[..length]));
            json = shorter.flatten().find(|it| T::deserialize(it).is_ok())?;
        }
        (!json.as_str().is_some_and(|it| lost.contains(&it))).then_some(())?;
        substituting(&substitutes, || T::deserialize(&json).ok())
    }
}

/// The keys and indices that lead to the first key or text inside it that is one of these names.
fn path_to(json: &Value, names: &[&str]) -> Option<Vec<String>> {
    let within = |(step, part): (String, &Value)| {
        let is_named =
            names.contains(&&*step) || part.as_str().is_some_and(|it| names.contains(&it));
        let rest = if is_named {
            Vec::new()
        } else {
            path_to(part, names)?
        };
        Some([vec![step], rest].concat())
    };
    match json {
        _ if names.is_empty() => None,
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, it)| (index.to_string(), it))
            .find_map(within),
        Value::Object(fields) => fields
            .iter()
            .map(|(key, it)| (key.clone(), it))
            .find_map(within),
        _ => None,
    }
}

fn without(mut json: Value, path: &[String]) -> Option<Value> {
    let (last, above) = path.split_last()?;
    let holder = above.iter().try_fold(&mut json, |part, step| match part {
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        other => other.get_mut(step),
    })?;
    match holder {
        Value::Array(items) => drop(items.remove(last.parse().ok()?)),
        other => drop(other.as_object_mut()?.remove(last)),
    }
    Some(json)
}
