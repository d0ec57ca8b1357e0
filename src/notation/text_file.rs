//! Text files, however an editor saved them.

use std::{fmt::Display, fs, io::Read, ops::Range, path::Path};

use super::{Excerpt, Fault, limits::MAX_FILE_BYTES};

pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    let fault = |cause: String| Fault::new(path.display(), cause);
    let unreadable = |error| fault(format!("cannot be read: {error}"));
    // Opening a named pipe would wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(fault("not an ordinary file".into()));
    }
    let mut bytes = Vec::new();
    let file = fs::File::open(path).map_err(unreadable)?;
    file.take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        return Err(fault(format!(
            "larger than the limit of {} KiB",
            limit >> 10
        )));
    }
    Ok(bytes)
}

/// Whether this is the name of a hidden file, or of something that an editor or a system left.
pub fn is_litter(name: &str) -> bool {
    const ENDINGS: [&str; 9] = [
        "~",
        ".bak",
        ".old",
        ".orig",
        ".swp",
        ".tmp",
        "thumbs.db",
        "desktop.ini",
        "__macosx",
    ];
    let name = name.to_lowercase();
    name.starts_with(['.', '#', '~']) || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// A text file, with the name that errors call it by.
#[derive(Clone, Debug)]
pub struct TextFile {
    pub name: String,
    pub text: String,
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        Self::read_at_most(path, MAX_FILE_BYTES)
    }

    pub fn read_at_most(path: &Path, limit: u64) -> Result<Self, Fault> {
        Self::decode(path.display().to_string(), &read_limited(path, limit)?)
    }

    /// UTF-8, unless a byte-order mark says that it is the UTF-16 that Notepad calls "Unicode".
    pub(crate) fn decode(name: String, bytes: &[u8]) -> Result<Self, Fault> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let text = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n"),
            false => text.into_owned(),
        };
        let file = Self { name, text };
        let is_no_text = |c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
        match file.text.match_indices(is_no_text).next() {
            Some((at, found)) => Err(file.fault_at(
                at..at + found.len(),
                "not UTF-8 text: save it again as UTF-8",
            )),
            None => Ok(file),
        }
    }

    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault::new(&self.name, cause)
    }

    pub fn fault_at(&self, bytes: Range<usize>, cause: impl Display) -> Fault {
        Fault {
            excerpt: Some(Box::new(Excerpt::of(&self.text, bytes))),
            ..self.fault(cause)
        }
    }

    /// Names the slip, if reading stopped at this byte because of a habit of word processors or of
    /// another country's numbers.
    pub fn slip_at(&self, at: usize) -> Option<Fault> {
        let (before, rest) = self.text.split_at_checked(at)?;
        let found = rest.chars().next()?;
        let is_digit = |c: char| c.is_ascii_digit();
        let cause = match found {
            '“' | '”' | '„' | '«' | '»' => {
                "a curly quote, as word processors write: use a straight \""
            }
            '‘' | '’' | '‚' => "a curly quote, as word processors write: use a straight '",
            '−' | '–' | '—' => "a dash: a minus is written -",
            '0'..='9'
                if before
                    .strip_suffix(',')
                    .is_some_and(|it| it.ends_with(is_digit)) =>
            {
                "a decimal comma or a thousands separator: write a whole number, such as 1500"
            }
            _ => return None,
        };
        Some(self.fault_at(at..at + found.len_utf8(), cause))
    }
}
