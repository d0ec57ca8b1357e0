//! Typed handles to definitions.

use std::{
    cell::RefCell,
    cmp::Ordering,
    collections::BTreeMap,
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
    sync::{Mutex, PoisonError},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

const MAX_ID_BYTES: usize = 100;

/// Every name that has been an id. They are never freed.
static NAMES: Mutex<BTreeMap<&str, &Name>> = Mutex::new(BTreeMap::new());

struct Name {
    text: &'static str,
    /// Counts up from 0, so that a table finds an entry without hashing. It differs between processes.
    serial: usize,
    /// Its first bytes as a number, which settles nearly every comparison.
    prefix: u128,
}

/// Something that data files define and refer to by id.
pub trait Definition {
    /// What error messages call it.
    const KIND: &'static str;
}

/// The name of a definition, as cheap to copy and compare as a number.
///
/// It is the interned name and not a position in a table, so it means the same thing after the
/// content is reloaded or extended, and files store it as plain text.
pub struct Id<T>(&'static Name, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(crate) fn new(name: &str) -> Self {
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let interned = names.get(name).copied().unwrap_or_else(|| {
            let interned = Box::leak(Box::new(Name {
                text: String::from(name).leak(),
                serial: names.len(),
                prefix: u128::from_be_bytes(std::array::from_fn(|index| {
                    name.as_bytes().get(index).copied().unwrap_or(0)
                })),
            }));
            names.insert(interned.text, interned);
            interned
        });
        Self(interned, PhantomData)
    }

    /// Reads one that is not counted as a reference to the content.
    pub(crate) fn read_unchecked<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        if name.is_empty() || name.len() > MAX_ID_BYTES {
            return Err(D::Error::custom(format!(
                "an id has 1 to {MAX_ID_BYTES} bytes"
            )));
        }
        Ok(Self::new(&name))
    }

    pub(crate) fn serial(self) -> usize {
        self.0.serial
    }

    /// The id as data files write it.
    pub fn as_str(self) -> &'static str {
        self.0.text
    }
}

/// A mention of an id in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    pub kind: &'static str,
    pub name: &'static str,
}

/// Ids to be read as others.
pub type Substitutes = BTreeMap<Reference, &'static str>;

thread_local! {
static SUBSTITUTES: RefCell<Substitutes> = const { RefCell::new(BTreeMap::new()) };
    static REFERENCES: RefCell<Option<Vec<Reference>>> = const { RefCell::new(None) };
}

/// Runs a parser and returns every id that it read, however deeply nested.
///
/// Collecting them here, and not by walking each type, means that no new field can go unchecked.
pub fn collecting_references<T>(parse: impl FnOnce() -> T) -> (T, Vec<Reference>) {
    REFERENCES.set(Some(Vec::new()));
    let parsed = parse();
    let mut references = REFERENCES.take().unwrap_or_default();
    references.sort_unstable();
    references.dedup();
    (parsed, references)
}

/// Runs a parser, which reads each of these ids as its substitute, however deeply it is nested.
pub fn substituting<T>(substitutes: &Substitutes, parse: impl FnOnce() -> T) -> T {
    let outer = SUBSTITUTES.replace(substitutes.clone());
    let parsed = parse();
    SUBSTITUTES.set(outer);
    parsed
}

/// The ids read since this was last called, for a parser that knows where it is.
pub fn take_references() -> Vec<Reference> {
    REFERENCES
        .with_borrow_mut(|references| references.as_mut().map(std::mem::take).unwrap_or_default())
}

impl<T: Definition> Id<T> {
    /// What it is read as, by a parser that is [`substituting`].
    pub(crate) fn substituted(self) -> Self {
        let reference = Reference {
            kind: T::KIND,
            name: self.as_str(),
        };
        SUBSTITUTES
            .with_borrow(|it| it.get(&reference).copied())
            .map_or(self, Self::new)
    }
}

impl<'de, T: Definition> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = Self::read_unchecked(deserializer)?.substituted();
        REFERENCES.with_borrow_mut(|references| {
            if let Some(references) = references {
                references.push(Reference {
                    kind: T::KIND,
                    name: id.as_str(),
                });
            }
        });
        Ok(id)
    }
}

impl<T> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

// Deriving these would demand the same of `T`.

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial().hash(state);
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.0.prefix.cmp(&other.0.prefix) {
            Ordering::Equal if self != other => self.as_str().cmp(other.as_str()),
            order => order,
        }
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
