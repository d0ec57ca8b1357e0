//! What is wrong with a file, said so that its author can mend it.

use std::fmt;

use super::text::is_invisible_mark;

/// One problem in one file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    pub(crate) file: String,
    /// Line and column, counted from 1.
    pub(crate) place: Option<(usize, usize)>,
    pub(crate) cause: String,
}

impl Fault {
    /// The same fault, with a word on what was done about it.
    pub(crate) fn adding(self, remark: &str) -> Self {
        Self {
            cause: format!("{}; {remark}", self.cause),
            ..self
        }
    }

    pub(crate) fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            place: None,
            cause: cause.to_string(),
        }
    }
}

/// Parts of a fault are quoted from files, which may be anyone's: this keeps them to one plain line.
fn tamed(text: &str) -> String {
    const MOST_CHARS: usize = 600;
    let plain = text.chars().map(|c| {
        if is_invisible_mark(c) {
            char::REPLACEMENT_CHARACTER
        } else {
            c
        }
    });
    plain
        .take(MOST_CHARS)
        .chain(text.chars().nth(MOST_CHARS).map(|_| '…'))
        .collect()
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (file, cause) = (tamed(&self.file), tamed(&self.cause));
        match self.place {
            Some((line, column)) => write!(f, "{file}:{line}:{column}: {cause}"),
            None => write!(f, "{file}: {cause}"),
        }
    }
}

/// Everything found wrong while loading. It prints one problem to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub struct Faults(pub(crate) Vec<Fault>);

impl Faults {
    pub(crate) fn push(&mut self, fault: Fault) {
        self.0.push(fault);
    }

    /// Notes an error and carries on, so that one pass reports as much as it can.
    pub(crate) fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|faults| self.0.extend(faults.into().0)).ok()
    }

    /// `value`, unless anything was wrong.
    pub(crate) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Fault::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// "; did you mean …?" if one of `known` is close to `found`, or else nothing.
pub fn suggestion<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(found, name), name))
        .filter(|&(edits, name)| edits <= 1 + name.len() / 4)
        .min()
        .map(|(_, name)| format!("; did you mean {name:?}?"))
        .unwrap_or_default()
}
