//! Finding every fault in a tree, where serde would stop at the first.
//!
//! Each faulty part is marked broken and the tree is read again without it. A field that cannot be
//! done without is borrowed from a sound definition, so that the checks which span files still have
//! something to run on. Nothing mended in this way is ever played.

use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::{
    Faults, Mention, Node, Place, Value,
    de::{self, Error, Flaw},
    fault::{closest, suggestion},
    id::Reference,
};

pub struct RecoveringReader<'a> {
    pub faults: &'a mut Faults,
    pub names: de::Names,
    /// `Err` for an id that is not defined, with what to say if that is news.
    pub vet: &'a dyn Fn(Reference) -> Result<(), Option<String>>,
    /// A sound definition of the same kind. It is asked for only if something is wrong.
    pub donor: &'a dyn Fn() -> Option<Node>,
}

pub struct Reading<T> {
    pub value: T,
    pub mentions: Vec<Mention>,
    /// The outermost fields that are not as they were written.
    pub mended: Vec<String>,
}

impl<'a> RecoveringReader<'a> {
    /// One that takes every id as defined, and borrows nothing.
    pub fn new(faults: &'a mut Faults, names: de::Names) -> Self {
        Self {
            faults,
            names,
            vet: &|_| Ok(()),
            donor: &|| None,
        }
    }

    pub fn read<T: DeserializeOwned>(&mut self, written: &Node) -> Option<Reading<T>> {
        if let (Ok(value), mentions) = de::read(written, self.names)
            && mentions.iter().all(|&(id, _)| (self.vet)(id).is_ok())
        {
            let mended = differences(written, written);
            return Some(Reading {
                value,
                mentions,
                mended,
            });
        }
        let mut patient = Patient {
            node: written.clone(),
            donor: (self.donor)(),
            borrowed: Vec::new(),
            renamed: Vec::new(),
            struck: 0,
        };
        while !self.faults.is_full() {
            if patient.node.is_broken() {
                patient.borrow(None)?;
            }
            let (result, mentions) = de::read(&patient.node, self.names);
            let treatments = patient.treatments();
            let mut is_sound = true;
            for (id, place) in &mentions {
                if let Err(cause) = (self.vet)(*id) {
                    is_sound = false;
                    self.report(&patient, place, cause);
                    patient.strike(place);
                }
            }
            match result {
                Ok(value) if is_sound => {
                    return Some(Reading {
                        value,
                        mentions,
                        mended: differences(written, &patient.node),
                    });
                }
                Ok(_) => {}
                Err(error) => self.treat(&mut patient, error),
            }
            // Reading the same tree again would fail in the same way, for ever.
            if patient.treatments() == treatments {
                patient.node.value = Value::Broken;
            }
        }
        None
    }

    fn report(&mut self, patient: &Patient, place: &Place, cause: Option<String>) {
        let is_borrowed = patient
            .donor
            .as_ref()
            .is_some_and(|it| it.place.shares_file_with(place));
        if let Some(cause) = cause.filter(|_| !is_borrowed && !self.faults.is_full()) {
            self.faults.push(place.fault(cause));
        }
    }

    fn treat(&mut self, patient: &mut Patient, Error { place, flaw }: Error) {
        let place = place.unwrap_or_else(|| patient.node.place.clone());
        let (cause, is_mended) = match flaw {
            Flaw::MissingField(field) => {
                let is_written = patient
                    .node
                    .find_mut(&place)
                    .is_some_and(|it| it.get(field).is_some());
                let is_mended =
                    place == patient.node.place && patient.borrow(Some(field)).is_some();
                (
                    (!is_written).then(|| format!("the field {field:?} is missing")),
                    is_mended,
                )
            }
            Flaw::UnknownField(found, known) => {
                // Under the name that was meant, its value is checked too.
                let meant = closest(&found, known.iter().copied());
                let is_mended = meant.is_some_and(|meant| patient.rename(&place, meant));
                (
                    Some(format!(
                        "there is no field {found:?}{}",
                        advice(&found, known)
                    )),
                    is_mended,
                )
            }
            Flaw::UnknownVariant(found, known) => (
                Some(format!(
                    "there is no {found:?} here{}",
                    advice(&found, known)
                )),
                false,
            ),
            Flaw::BrokenPart => (None, false),
            Flaw::Other(cause) => (Some(cause), false),
        };
        self.report(patient, &place, cause);
        if !is_mended {
            patient.strike(&place);
        }
    }
}

fn advice(found: &str, known: &[&str]) -> String {
    match suggestion(found, known.iter().copied()) {
        hint if hint.is_empty() => {
            format!("; there are: {}", known.iter().format(", "))
        }
        hint => hint,
    }
}

struct Patient {
    node: Node,
    donor: Option<Node>,
    /// Nothing is borrowed, renamed or struck twice, so mending always ends.
    borrowed: Vec<Option<&'static str>>,
    renamed: Vec<Place>,
    struck: usize,
}

impl Patient {
    fn treatments(&self) -> usize {
        self.borrowed.len() + self.renamed.len() + self.struck
    }

    fn strike(&mut self, place: &Place) {
        if let Some(part) = self.node.find_mut(place).filter(|it| !it.is_broken()) {
            part.value = Value::Broken;
            self.struck += 1;
        }
    }

    fn rename(&mut self, place: &Place, name: &str) -> bool {
        let is_renamed = !self.renamed.contains(place) && rename(&mut self.node, place, name);
        self.renamed.extend(is_renamed.then(|| place.clone()));
        is_renamed
    }

    /// Takes a field from the donor, or all of it.
    fn borrow(&mut self, field: Option<&'static str>) -> Option<()> {
        let donor = self
            .donor
            .as_ref()
            .filter(|_| !self.borrowed.contains(&field))?;
        self.borrowed.push(field);
        let Some(field) = field else {
            self.node = donor.clone();
            return Some(());
        };
        let mut pairs = self.node.pairs().to_vec();
        pairs.retain(|(key, _)| key.name() != Some(field));
        pairs.push(donor.pair(field)?.clone());
        self.node.value = Value::Struct(None, pairs);
        Some(())
    }
}

/// Renames the field whose name is at `place`, unless it has a sibling of that name.
fn rename(node: &mut Node, place: &Place, name: &str) -> bool {
    let is_taken = node.get(name).is_some();
    let key = node
        .pairs_mut()
        .and_then(|pairs| pairs.iter_mut().find(|(key, _)| key.place == *place));
    match key {
        Some(_) if is_taken => false,
        Some((key, _)) => {
            key.value = Value::Word(name.into());
            true
        }
        None => node
            .parts_mut()
            .into_iter()
            .any(|part| rename(part, place, name)),
    }
}

fn has_broken_part(node: &Node) -> bool {
    let pairs = node.pairs().iter().flat_map(|(key, value)| [key, value]);
    node.is_broken() || node.items().iter().chain(pairs).any(has_broken_part)
}

fn differences(written: &Node, mended: &Node) -> Vec<String> {
    let is_intact = |(key, value): &(Node, Node)| {
        !key.is_broken()
            && !has_broken_part(value)
            && key.place.shares_file_with(&value.place)
            && written.pairs().iter().any(|(it, _)| it.place == key.place)
    };
    let changed = mended.pairs().iter().filter(|pair| !is_intact(pair));
    changed.map(|(key, _)| key.to_string()).collect()
}
