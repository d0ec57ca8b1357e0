//! Checking the ids in what refers to content: scenarios, bones and saves.

use std::{collections::BTreeSet, sync::Arc};

use itertools::Itertools;
use serde::{Serialize, de::DeserializeOwned};

use super::{Content, Definitions, Fault, Faults, TABLES, TextFile};
use crate::notation::{
    Names, Node, Reading, RecoveringReader,
    fault::suggestion,
    id::{Reference, collecting_references},
    parse,
};

/// Who made a file that is being read.
#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// Someone who can be told what is wrong with it.
    Written,
    /// The game, in a save or a replay, which must open even if today's checks would refuse it.
    Stored,
}

pub fn undefined<'a>(
    Reference { kind, name }: Reference,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    format!("there is no {kind} {name:?}{}", suggestion(name, known))
}

impl TextFile {
    /// Reads it as RON, without checking any ids in it.
    pub fn ron<T: DeserializeOwned>(&self) -> Result<T, Faults> {
        let mut faults = Faults::default();
        let reading = self.reading(&mut faults, |_, _| {});
        faults.or_some(reading.map(|it| it.value))
    }

    fn reading<T: DeserializeOwned>(
        &self,
        faults: &mut Faults,
        prepare: impl FnOnce(&mut Node, &mut Faults),
    ) -> Option<Reading<T>> {
        let mut tree = parse(self.clone(), faults);
        prepare(&mut tree, faults);
        RecoveringReader::new(faults, Names::Ignored).read(&tree)
    }
}

impl Content {
    /// Reads a RON file that refers to this content.
    pub(crate) fn read<T: DeserializeOwned>(&self, file: &TextFile) -> Result<T, Faults> {
        let mut faults = Faults::default();
        let reading = file.reading(&mut faults, |_, _| {});
        let value = reading.map(|reading| self.vetted(reading, &mut faults));
        faults.or_some(value)
    }

    /// Like [`Self::read`], for a file that may have `definitions` of its own in these fields. It
    /// returns the content with those added, which is a copy only if `extend` makes one.
    pub(crate) fn read_extending<T: DeserializeOwned>(
        &self,
        file: &TextFile,
        definitions: &[&str],
        strictness: Strictness,
        extend: impl FnOnce(&T, &mut Arc<Definitions>),
    ) -> Result<(T, Self), Faults> {
        let (mut faults, mut content) = (Faults::default(), self.clone());
        let limit = |tree: &mut Node, faults: &mut Faults| {
            self.language
                .translate(super::language::texts::TUTORIAL, tree);
            for field in tree.fields_mut(definitions) {
                match strictness {
                    Strictness::Written => field.enforce_limits(faults),
                    Strictness::Stored => field.drop_control_characters(),
                }
            }
        };
        let value = file.reading(&mut faults, limit).and_then(|reading| {
            extend(&reading.value, &mut content.0);
            // A definition that could not be read would be reported again wherever it is used.
            faults
                .0
                .is_empty()
                .then(|| content.vetted(reading, &mut faults))
        });
        faults.or_some(value.map(|value| (value, content)))
    }

    fn vetted<T>(&self, reading: Reading<T>, faults: &mut Faults) -> T {
        for (id, place) in reading.mentions {
            if !faults.is_full() && !self.defines(id) {
                faults.push(place.fault(undefined(id, self.ids_of(id.kind))));
            }
        }
        reading.value
    }

    /// Runs some other parser on a file, and checks every id that it reads.
    pub(crate) fn parse<T>(
        &self,
        file: &TextFile,
        parse: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Faults> {
        let (parsed, references) = collecting_references(parse);
        let (parsed, mut faults) = (parsed?, Faults::default());
        for id in references {
            if !faults.is_full() && !self.defines(id) {
                faults.push(file.fault(undefined(id, self.ids_of(id.kind))));
            }
        }
        faults.or(parsed)
    }

    /// The ids that some parser reads and this content does not define, each as `the monster "wolf"`.
    pub(crate) fn undefined_in<T>(&self, parse: impl FnOnce() -> T) -> Vec<String> {
        let (_, references) = collecting_references(parse);
        let unknown = references.into_iter().filter(|&id| !self.defines(id));
        unknown
            .map(|Reference { kind, name }| format!("the {kind} {name:?}"))
            .collect_vec()
    }

    /// Whether it defines everything that `other` does.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        TABLES.iter().all(|(kind, _)| {
            let own: BTreeSet<_> = self.ids_of(kind).into_iter().collect();
            other.ids_of(kind).iter().all(|id| own.contains(id))
        })
    }
}

/// Writes a value and reads it back, which shows what ids it holds.
pub fn reread<T: Serialize + DeserializeOwned>(value: &T) -> serde_json::Result<T> {
    serde_json::from_slice(&serde_json::to_vec(value)?)
}
