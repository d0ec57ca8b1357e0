//! Changing the numbers, ids and lists of `data/` at random, and keeping whatever passes `check`.

use std::{collections::BTreeMap, fs, ops::Range};

use rand::{Rng, RngExt, seq::IndexedRandom};
use sourcebound::prelude::*;
use tempfile::TempDir;

use crate::support::*;

const NUMBERS: [i32; 16] = [
    -1_000, -100, -1, 0, 0, 0, 1, 1, 2, 30, 100, 200, 255, 1_000, 10_000, 65_535,
];
const DICE: [&str; 5] = ["0", "1", "1d1", "1000", "20d200+1000"];

struct DataFile {
    name: String,
    lines: Vec<String>,
    /// What stands in place of some of those.
    changes: BTreeMap<usize, String>,
}

impl DataFile {
    fn text(&self) -> String {
        let line = |(index, line)| self.changes.get(&index).unwrap_or(line).clone() + "\n";
        self.lines.iter().enumerate().map(line).collect()
    }

    /// The lines of the entry, or the outermost field, that holds this one.
    fn entry_at(&self, line: usize) -> Range<usize> {
        let begins = |&at: &usize| {
            self.lines[at]
                .strip_prefix("    ")
                .is_some_and(|it| !it.starts_with([' ', ')', ']', '}', '/']))
        };
        let start = (0..=line).rfind(begins);
        start.map_or(0..self.lines.len(), |start| {
            start
                ..(line + 1..self.lines.len())
                    .find(begins)
                    .unwrap_or(self.lines.len())
        })
    }
}

pub struct Mutator {
    files: Vec<DataFile>,
    /// The ids of each file, in quotes.
    ids: Vec<Vec<String>>,
    /// Every value that a field has anywhere, by the field's name.
    values: BTreeMap<String, Vec<String>>,
}

/// Each field on a line whose value ends there, with the place of that value.
fn fields(line: &str) -> Vec<(&str, Range<usize>)> {
    let is_code = |at: usize| line[..at].matches('"').count().is_multiple_of(2);
    let field = |(colon, _): (usize, &str)| {
        let name = line[..colon]
            .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
            .next()?;
        let mut depth = 0;
        let (end, _) = line
            .char_indices()
            .filter(|&(at, _)| at > colon && is_code(at))
            .find(|&(_, c)| {
                depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
                depth < 0 || (depth == 0 && c == ',')
            })?;
        (is_code(colon) && !name.is_empty()).then_some((name, colon + 2..end))
    };
    line.match_indices(": ").filter_map(field).collect()
}

/// The place of each number and each text in quotes.
fn literals(line: &str) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = line[at..]
        .find(|c: char| c == '"' || c.is_ascii_digit())
        .map(|it| at + it)
    {
        let rest = &line[start + 1..];
        let length = match line[start..].starts_with('"') {
            true => rest.find('"').map(|it| it + 1),
            false => rest.find(|c: char| !c.is_ascii_digit()),
        };
        at = start + 1 + length.unwrap_or(rest.len());
        found.push(start..at);
    }
    found
}

impl Mutator {
    pub fn new() -> Self {
        let read = |path: &std::path::PathBuf| DataFile {
            name: path.file_name().unwrap().to_string_lossy().into(),
            lines: fs::read_to_string(path)
                .unwrap()
                .lines()
                .map(str::to_owned)
                .collect(),
            changes: BTreeMap::new(),
        };
        let files: Vec<_> = files_in(&repository().join("data"))
            .iter()
            .map(read)
            .collect();
        let ids = files
            .iter()
            .map(|file| file.lines.iter().filter_map(|line| id_on(line)).collect())
            .collect();
        let mut values = BTreeMap::<_, Vec<_>>::new();
        for line in files
            .iter()
            .flat_map(|file| &file.lines)
            .filter(|line| !line.contains("//"))
        {
            for (name, place) in fields(line) {
                values
                    .entry(name.into())
                    .or_default()
                    .push(line[place].into());
            }
        }
        Self { files, ids, values }
    }

    fn mutated(&self, line: &str, rng: &mut impl Rng) -> Option<String> {
        let (place, new) = if rng.random_bool(0.5) {
            let place = literals(line)
                .choose(rng)
                .filter(|it| !line[it.end..].starts_with(": ("))?
                .clone();
            let old = line[place.clone()].to_owned();
            let new = match self
                .ids
                .iter()
                .filter(|ids| ids.contains(&old))
                .collect::<Vec<_>>()
                .choose(rng)
            {
                Some(ids) => ids.choose(rng)?.clone(),
                None if !old.starts_with('"') => NUMBERS.choose(rng)?.to_string(),
                None if old[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                    format!("{:?}", DICE.choose(rng)?)
                }
                None => r#""""#.into(),
            };
            (place, new)
        } else {
            let (name, place) = fields(line).choose(rng)?.clone();
            let (old, other) = (&line[place.clone()], self.values.get(name)?.choose(rng)?);
            let items = |list: &str| Some(list.strip_prefix('[')?.strip_suffix(']')?.to_owned());
            let new = match (items(old).zip(items(other)), rng.random_range(0..4)) {
                (Some(_), 0) => "[]".into(),
                (Some((old, other)), 1) => format!("[{old}, {other}, {old}]"),
                (None, 0) => "Remove".into(),
                (None, _) if old == "true" => "false".into(),
                _ => other.clone(),
            };
            match new.as_str() {
                "Remove" => (
                    place.start - name.len() - 2
                        ..place.end + usize::from(line[place.end..].starts_with(',')),
                    String::new(),
                ),
                _ => (place, new),
            }
        };
        Some(format!(
            "{}{new}{}",
            &line[..place.start],
            &line[place.end..]
        ))
    }

    /// Changes about this share of all lines, and then undoes those that `check` objects to.
    /// Returns the content, the folder that holds it, and how many changes are left.
    pub fn mutant(&mut self, share: f64, rng: &mut impl Rng) -> (Content, TempDir, usize) {
        for file in 0..self.files.len() {
            let lines = self.files[file]
                .lines
                .iter()
                .enumerate()
                .filter(|(_, line)| !line.contains("//"));
            let change = |(index, line): (_, &String)| {
                Some((
                    index,
                    rng.random_bool(share).then(|| self.mutated(line, rng))??,
                ))
            };
            self.files[file].changes = lines.filter_map(change).collect();
        }
        loop {
            let (before, (root, loaded)) = (self.changes(), self.load());
            let faults = match loaded {
                Ok(content) => return (content, root, before),
                Err(faults) => faults.to_string(),
            };
            faults
                .lines()
                .rev()
                .for_each(|fault| self.undo(fault, false));
            if faults.contains("out of range: use") {
                continue;
            }
            if self.changes() == before {
                faults.lines().for_each(|fault| self.undo(fault, true));
            }
            if self.changes() == before {
                self.thin_out(faults.lines().count(), rng);
            }
        }
    }

    fn load(&self) -> (TempDir, Result<Content, Faults>) {
        let texts: Vec<_> = self
            .files
            .iter()
            .map(|file| (format!("data/{}", file.name), file.text()))
            .collect();
        let root = folder(&Vec::from_iter(
            texts.iter().map(|(path, text)| (path.as_str(), text)),
        ));
        let loaded = Content::load(&Sources::at(root.path()));
        (root, loaded)
    }

    /// Undoes most of the changes in a file without which there are fewer faults, or else some in all.
    fn thin_out(&mut self, faults: usize, rng: &mut impl Rng) {
        let culprit = (0..self.files.len()).find(|&file| {
            let changes = std::mem::take(&mut self.files[file].changes);
            let helps = !changes.is_empty()
                && self
                    .load()
                    .1
                    .map_or_else(|it| it.to_string().lines().count(), |_| 0)
                    < faults;
            self.files[file].changes = changes;
            helps
        });
        match culprit {
            Some(file) => self.files[file].changes.retain(|_, _| rng.random_bool(0.3)),
            None => self
                .files
                .iter_mut()
                .for_each(|file| file.changes.retain(|_, _| rng.random_bool(0.7))),
        }
    }

    fn changes(&self) -> usize {
        self.files.iter().map(|file| file.changes.len()).sum()
    }

    /// Undoes the change at a fault, or those in its entry; or else those in the entries that it names.
    fn undo(&mut self, fault: &str, elsewhere: bool) {
        let (path, rest) = fault.split_once(".ron:").unwrap();
        let file = self
            .files
            .iter_mut()
            .find(|file| path.ends_with(file.name.trim_end_matches(".ron")))
            .unwrap();
        let line = rest.split(':').next().unwrap().parse::<usize>().unwrap() - 1;
        if let Some((number, range)) = rest
            .split_once(' ')
            .and_then(|it| it.1.split_once(" is out of range: use "))
            && let Some(((least, most), changed)) =
                range.split_once(" to ").zip(file.changes.get_mut(&line))
        {
            // The very edge of what is allowed is where faults lie.
            let column: usize = rest.split(':').nth(1).unwrap().parse().unwrap();
            let at = changed.char_indices().nth(column - 1).unwrap().0;
            let edge = if number.parse::<i64>().unwrap() < least.parse().unwrap() {
                least
            } else {
                most
            };
            return changed.replace_range(at..at + number.len(), edge);
        }
        let entry = file.entry_at(line);
        if !elsewhere {
            if file.changes.remove(&line).is_none() {
                file.changes.retain(|line, _| !entry.contains(line));
            }
            return;
        }
        let named = file.lines[entry].concat() + fault;
        for file in &mut self.files {
            let is_named = |&line: &usize| {
                id_on(&file.lines[file.entry_at(line).start]).is_some_and(|id| named.contains(&id))
            };
            let lines: Vec<_> = file.changes.keys().copied().filter(is_named).collect();
            file.changes.retain(|line, _| !lines.contains(line));
        }
    }
}

/// The id, in its quotes, of the entry that begins on this line.
fn id_on(line: &str) -> Option<String> {
    Some(line.strip_prefix("    ")?.split_once(": (")?.0.to_owned())
        .filter(|it| it.starts_with('"'))
}
