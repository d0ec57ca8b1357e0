//! Text files, however an editor saved them.

use std::{fmt::Display, fs, io::Read, ops::Range, path::Path};

use super::{Excerpt, Fault, limits::MAX_FILE_BYTES};

pub(super) fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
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

    /// Accepts UTF-8, and the UTF-16 that Notepad calls "Unicode".
    pub(super) fn decode(name: String, bytes: &[u8]) -> Result<Self, Fault> {
        let refuse = |what| Fault::new(&name, format!("{what}: save it again as UTF-8"));
        let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = rest.as_chunks();
            let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
            String::from_utf16(&units)
                .ok()
                .filter(|_| odd.is_empty())
                .ok_or_else(|| refuse("damaged UTF-16"))
        };
        let text = match bytes {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(refuse("UTF-32 text")),
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
            [0, _, 0, ..] | [_, 0, _, 0, ..] => {
                return Err(refuse(
                    "not UTF-8 text, but perhaps UTF-16 with no byte-order mark",
                ));
            }
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
                Ok(text) => text.to_owned(),
                Err(error) => {
                    let (at, text) = (error.valid_up_to(), String::from_utf8_lossy(rest).into());
                    let cause = "not UTF-8 text, but perhaps Windows-1252 or another \"ANSI\" \
                                 encoding: save it again as UTF-8";
                    let marked = at..at + char::REPLACEMENT_CHARACTER.len_utf8();
                    return Err(Self { name, text }.fault_at(marked, cause));
                }
            },
        };
        let text = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n"),
            false => text,
        };
        Ok(Self { name, text })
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
