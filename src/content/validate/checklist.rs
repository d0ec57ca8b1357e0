//! Collecting problems, each with the file, entry and field that it is in.

use crate::notation::limits::MAX_FAULTS;
use itertools::Itertools;

/// Something wrong with the data file at `path`, or with one entry of it.
pub struct Problem {
    pub path: &'static str,
    pub entry: Option<&'static str>,
    pub about: About,
    pub cause: String,
}

/// The part of an entry that a problem is in.
#[derive(Clone, Copy, Default)]
pub struct About {
    /// The field to point at, and then any others that the problem rests on.
    pub fields: &'static [&'static str],
    /// The place in the first of those, if it is a list.
    pub item: Option<usize>,
}

#[derive(Default)]
pub struct Checklist {
    path: &'static str,
    entry: Option<&'static str>,
    pub problems: Vec<Problem>,
}

impl Checklist {
    pub fn file(&mut self, path: &'static str) {
        (self.path, self.entry) = (path, None);
    }

    pub fn entry(&mut self, id: &'static str) {
        self.entry = Some(id);
    }

    pub fn require(&mut self, holds: bool, cause: impl Into<String>) {
        self.require_of(&[], holds, cause);
    }

    pub fn require_of(
        &mut self,
        fields: &'static [&'static str],
        holds: bool,
        cause: impl Into<String>,
    ) {
        if !holds {
            self.refuse(About { fields, item: None }, cause);
        }
    }

    pub fn refuse(&mut self, about: About, cause: impl Into<String>) {
        let Self { path, entry, .. } = *self;
        if self.problems.len() < 2 * MAX_FAULTS {
            self.problems.push(Problem {
                path,
                entry,
                about,
                cause: cause.into(),
            });
        }
    }

    /// Whether `rows`, the field `map`, make a rectangle no larger than this.
    pub fn require_rectangle(&mut self, rows: &[String], most_wide: i32, most_high: i32) -> bool {
        let widths = rows.iter().map(|row| row.chars().count());
        let usual = widths
            .clone()
            .counts()
            .into_iter()
            .max_by_key(|&(width, count)| (count, width));
        let (usual, _) = usual.unwrap_or_default();
        let is_even = widths.clone().all(|width| width == usual);
        let fits = (1..=most_wide as usize).contains(&usual) && rows.len() <= most_high as usize;
        for (row, width) in widths.enumerate().filter(|&(_, width)| width != usual) {
            let cause = format!(
                "the map is ragged: row {} is {width} wide, and others are {usual}",
                row + 1
            );
            self.refuse(
                About {
                    fields: &["map"],
                    item: Some(row),
                },
                cause,
            );
        }
        self.require_of(
            &["map", "found"],
            fits,
            format!(
                "the map is {usual} by {}: use 1 by 1 to {most_wide} by {most_high}",
                rows.len()
            ),
        );
        is_even && fits
    }
}
