//! What is wrong with a file, said so that its author can mend it.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use itertools::Itertools;

use super::{limits::MAX_FAULTS, plain_text::is_invisible_mark};

/// A longer line is named by its number, and not shown.
const LONGEST_QUOTED_LINE: usize = 2_000;

/// Of more names than this, only those that begin or end most like a misspelling are compared with it.
const MOST_COMPARED: usize = 256;

/// One problem in one file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    pub(crate) file: String,
    pub(crate) excerpt: Option<Box<Excerpt>>,
    pub(crate) cause: String,
}

/// Where in its file a fault is. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub line: usize,
    pub column: usize,
    /// The line before, at and after the fault, unless it is too long to show.
    pub parts: Option<[String; 3]>,
}

impl Excerpt {
    pub(crate) fn of(text: &str, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(bytes.end).clamp(start, line_end);
        let parts = [line_start..start, start..end, end..line_end];
        Self {
            line: 1 + text[..line_start].bytes().filter(|&it| it == b'\n').count(),
            column: 1 + text[line_start..start].chars().count(),
            parts: (line_end - line_start <= LONGEST_QUOTED_LINE)
                .then(|| parts.map(|part| text[part].chars().map(tame).collect())),
        }
    }
}

impl Fault {
    pub(crate) fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            excerpt: None,
            cause: cause.to_string(),
        }
    }

    /// The same fault, with a word on what was done about it.
    pub(crate) fn adding(self, remark: &str) -> Self {
        Self {
            cause: format!("{}; {remark}", self.cause),
            ..self
        }
    }

    /// As a compiler would print it, with the line itself.
    pub(crate) fn report(&self) -> String {
        let Some(Excerpt {
            line,
            parts: Some(parts),
            ..
        }) = self.excerpt.as_deref()
        else {
            return format!("error: {self}");
        };
        let marked = parts[0].len()..parts[0].len() + parts[1].len();
        let snippet = Snippet::source(parts.concat())
            .line_start(*line)
            .path(tamed(&self.file))
            .annotation(AnnotationKind::Primary.span(marked));
        let group = Level::ERROR
            .primary_title(tamed(&self.cause))
            .element(snippet);
        Renderer::plain().render(&[group]) + "\n"
    }
}

fn tame(c: char) -> char {
    if is_invisible_mark(c) && c != '\t' {
        char::REPLACEMENT_CHARACTER
    } else {
        c
    }
}

/// Parts of a fault are quoted from files, which may be anyone's: this keeps them to one plain line.
fn tamed(text: &str) -> String {
    const MOST_CHARS: usize = 1_000;
    text.chars()
        .map(tame)
        .take(MOST_CHARS)
        .chain(text.chars().nth(MOST_CHARS).map(|_| '…'))
        .collect()
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (file, cause) = (tamed(&self.file), tamed(&self.cause));
        match self.excerpt.as_deref() {
            Some(Excerpt { line, column, .. }) => write!(f, "{file}:{line}:{column}: {cause}"),
            None => write!(f, "{file}: {cause}"),
        }
    }
}

/// Everything found wrong while loading. It prints one problem to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub struct Faults(pub(crate) Vec<Fault>);

impl Faults {
    pub(crate) fn push(&mut self, fault: Fault) {
        if !self.is_full() && !self.0.contains(&fault) {
            self.0.push(fault);
        }
    }

    /// Whether it is time to stop looking for more.
    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= MAX_FAULTS
    }

    /// Notes an error and carries on, so that one pass reports as much as it can.
    pub(crate) fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result
            .map_err(|faults| faults.into().0.into_iter().for_each(|it| self.push(it)))
            .ok()
    }

    /// `value`, unless anything was wrong.
    pub(crate) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }

    /// As [`Self::or`], for a value that is missing only if something was wrong. The faults are put
    /// in the order in which their author would come to them.
    pub(crate) fn or_some<T>(mut self, value: Option<T>) -> Result<T, Self> {
        self.0.sort_by_cached_key(|fault| {
            (
                fault.file.clone(),
                fault.excerpt.as_ref().map(|it| (it.line, it.column)),
            )
        });
        value.filter(|_| self.0.is_empty()).ok_or(self)
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.iter().format("\n"))
    }
}

/// Whichever of `known` a slip of the fingers could have made into `found`.
pub fn closest<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let found = found.to_lowercase();
    let allowance = |name: &str| 1 + name.len() / 4;
    let mut candidates = Vec::from_iter(
        known
            .into_iter()
            .filter(|name| name.len().abs_diff(found.len()) <= allowance(name)),
    );
    if candidates.len() > MOST_COMPARED {
        let alike = |&(a, b): &(u8, u8)| a == b;
        let shared = |name: &str| {
            name.bytes().zip(found.bytes()).take_while(alike).count()
                + name
                    .bytes()
                    .rev()
                    .zip(found.bytes().rev())
                    .take_while(alike)
                    .count()
        };
        candidates = candidates
            .into_iter()
            .map(|name| (shared(name), name))
            .k_largest(MOST_COMPARED / 8)
            .map(|(_, name)| name)
            .collect();
    }
    candidates
        .into_iter()
        .map(|name| (strsim::osa_distance(&found, &name.to_lowercase()), name))
        .filter(|&(edits, name)| edits <= allowance(name))
        .min()
        .map(|(_, name)| name)
}

/// "; did you mean …?" if one of `known` is close to `found`, or else nothing.
pub fn suggestion<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(found, known)
        .map(|name| format!("; did you mean {name:?}?"))
        .unwrap_or_default()
}
