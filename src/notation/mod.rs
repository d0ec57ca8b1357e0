//! RON as a tree whose every part knows its place in its file.
//!
//! The `ron` crate goes straight from text to a type and stops at the first error. Laying a mod's
//! fields over an entry, and reporting every fault with its line, both need the tree in between.

mod de;
pub mod fault;
pub mod id;
pub mod limits;
mod list_changes;
mod literal;
mod merge;
mod parse;
pub mod plain_text;
mod recovery;
mod spelling;
pub mod text_file;

use std::{fmt, ops::Range, rc::Rc};

use itertools::Itertools;

pub use de::{Mention, Names};
pub use merge::Overlay;
pub use parse::parse;
pub use recovery::{Reading, RecoveringReader};

pub use fault::{Excerpt, Fault, Faults};
pub use text_file::TextFile;

use self::{
    limits::{MAX_LIST, MAX_TEXT_CHARS},
    plain_text::is_invisible_mark,
};

#[derive(Clone, Debug)]
pub struct Node {
    /// Of something with parts, only its name or opening bracket.
    pub place: Place,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// `Fire`, `true`, or the name of a field.
    Word(String),
    Number(String),
    Text(String),
    Char(char),
    List(Vec<Node>),
    /// `(a, b)` or `Name(a, b)`.
    Tuple(Option<String>, Vec<Node>),
    /// `(field: a)` or `Name(field: a)`.
    Struct(Option<String>, Vec<(Node, Node)>),
    Map(Vec<(Node, Node)>),
    /// A fault here has been reported, and reading passes over it.
    Broken,
}

#[derive(Clone, Debug)]
pub struct Place {
    file: Rc<TextFile>,
    bytes: Range<usize>,
}

impl Place {
    pub fn fault(&self, cause: impl fmt::Display) -> Fault {
        self.file.fault_at(self.bytes.clone(), cause)
    }

    pub fn shares_file_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.file, &other.file)
    }

    fn line(&self) -> usize {
        1 + self.file.text[..self.bytes.start].matches('\n').count()
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.shares_file_with(other)
    }
}

impl Node {
    pub fn is_none(&self) -> bool {
        matches!(&self.value, Value::Word(word) if word == "None")
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.value, Value::Broken)
    }

    /// What it says, if it is a word or a text.
    pub fn name(&self) -> Option<&str> {
        match &self.value {
            Value::Word(name) | Value::Text(name) => Some(name),
            _ => None,
        }
    }

    pub fn pairs(&self) -> &[(Self, Self)] {
        match &self.value {
            Value::Struct(_, pairs) | Value::Map(pairs) => pairs,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) | Value::Tuple(_, items) => items,
            _ => &[],
        }
    }

    /// The key and the value of a field or an entry.
    pub fn pair(&self, wanted: &str) -> Option<&(Self, Self)> {
        let is_wanted = |key: &Self| {
            key.name()
                .map_or_else(|| key.to_string() == wanted, |it| it == wanted)
        };
        self.pairs().iter().find(|(key, _)| is_wanted(key))
    }

    pub fn get(&self, wanted: &str) -> Option<&Self> {
        self.pair(wanted).map(|(_, value)| value)
    }

    pub fn pairs_mut(&mut self) -> Option<&mut Vec<(Self, Self)>> {
        match &mut self.value {
            Value::Struct(_, pairs) | Value::Map(pairs) => Some(pairs),
            _ => None,
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.value {
            Value::List(items) | Value::Tuple(_, items) => items.iter_mut().collect(),
            Value::Struct(_, pairs) | Value::Map(pairs) => pairs
                .iter_mut()
                .flat_map(|(key, value)| [key, value])
                .collect(),
            _ => Vec::new(),
        }
    }

    fn find_mut(&mut self, place: &Place) -> Option<&mut Self> {
        if self.place == *place {
            return Some(self);
        }
        self.parts_mut()
            .into_iter()
            .find_map(|part| part.find_mut(place))
    }

    pub fn fields_mut(&mut self, names: &[&str]) -> impl Iterator<Item = &mut Self> {
        let pairs = self.pairs_mut().into_iter().flatten();
        pairs
            .filter(|(key, _)| key.name().is_some_and(|it| names.contains(&it)))
            .map(|(_, value)| value)
    }

    /// Takes a field out, and returns its value.
    pub fn take(&mut self, field: &str) -> Option<Self> {
        let pairs = self.pairs_mut()?;
        let position = pairs.iter().position(|it| it.0.name() == Some(field))?;
        Some(pairs.remove(position).1)
    }

    /// Gives a field a value, whether or not it was there.
    pub fn set(&mut self, field: &str, value: Value) {
        let place = self.take(field).map_or(self.place.clone(), |it| it.place);
        let node = |value| Self {
            place: place.clone(),
            value,
        };
        if let Some(pairs) = self.pairs_mut() {
            pairs.push((node(Value::Word(field.into())), node(value)));
        }
    }

    pub fn drop_control_characters(&mut self) {
        if let Value::Text(text) = &mut self.value {
            text.retain(|c| !is_control(c));
        }
        self.parts_mut()
            .into_iter()
            .for_each(Self::drop_control_characters);
    }

    /// Breaks whatever is too long for a definition, or is not plain text.
    pub fn enforce_limits(&mut self, faults: &mut Faults) {
        let is_mark = |&c: &char| is_control(c);
        let mark = |c| format!("{c:?} is a control character, and not text");
        let cause = match &self.value {
            Value::List(items) if items.len() > MAX_LIST => Some(format!(
                "a list of {}, but the limit is {MAX_LIST}",
                items.len()
            )),
            Value::Text(text) if text.chars().nth(MAX_TEXT_CHARS).is_some() => Some(format!(
                "longer than the limit of {MAX_TEXT_CHARS} characters"
            )),
            Value::Text(text) => text.chars().find(is_mark).map(mark),
            Value::Char(c) => Some(*c).filter(is_mark).map(mark),
            _ => None,
        };
        if let Some(cause) = cause {
            if !faults.is_full() {
                faults.push(self.place.fault(cause));
            }
            self.value = Value::Broken;
        }
        self.parts_mut()
            .into_iter()
            .for_each(|part| part.enforce_limits(faults));
    }
}

fn is_control(c: char) -> bool {
    is_invisible_mark(c) && !matches!(c, '\n' | '\t')
}

/// With no comments or spacing, so that two files that say the same print the same.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let items = self.items().iter().format(",");
        let pairs = self
            .pairs()
            .iter()
            .format_with(",", |(key, value), f| f(&format_args!("{key}:{value}")));
        match &self.value {
            Value::Word(text) | Value::Number(text) => f.write_str(text),
            Value::Text(text) => {
                write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Value::Char(c) => write!(f, "'{c}'"),
            Value::List(_) => write!(f, "[{items}]"),
            Value::Tuple(name, _) => write!(f, "{}({items})", name.as_deref().unwrap_or_default()),
            Value::Struct(name, _) => write!(f, "{}({pairs})", name.as_deref().unwrap_or_default()),
            Value::Map(_) => write!(f, "{{{pairs}}}"),
            Value::Broken => f.write_str("?"),
        }
    }
}
