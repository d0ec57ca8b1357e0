//! The envelope round every JSON file: what it is, its version, and the steps that bring an old
//! one up to date.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use super::{digesting::Digesting, home::stream_atomically};
use crate::content::{Fault, TextFile, digest};

pub const MAX_BYTES: u64 = 256 << 20;
const BUFFER_BYTES: usize = 64 << 10;

/// A kind of file.
pub struct Format {
    pub name: &'static str,
    /// The first turns the body of version 1 into that of version 2, and so on.
    pub migrations: &'static [fn(&mut Value)],
    /// Whether to refuse a body that is not exactly as it was written.
    pub checksummed: bool,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    format: String,
    version: usize,
    #[serde(default)]
    checksum: Option<String>,
    /// Kept as text, since the checksum is of the text.
    #[serde(borrow, default = "nothing")]
    body: &'a RawValue,
}

fn nothing<'a>() -> &'a RawValue {
    RawValue::NULL
}

/// Why a file did not open.
#[derive(Debug)]
pub enum Unopened {
    Damaged(Fault),
    /// It is sound, but this game cannot use it.
    Foreign(Fault),
}

impl From<Unopened> for Fault {
    fn from((Unopened::Damaged(fault) | Unopened::Foreign(fault)): Unopened) -> Self {
        fault
    }
}

/// A file's body, in today's version.
pub struct Opened {
    pub file: TextFile,
    pub body: Value,
}

impl Opened {
    /// Reads the part of the body at a JSON pointer; `""` is all of it.
    pub fn part<T: DeserializeOwned>(&self, pointer: &str) -> Result<T, Fault> {
        let part = self.body.pointer(pointer).unwrap_or(&Value::Null);
        T::deserialize(part).map_err(|error| self.file.fault(format!("damaged: {error}")))
    }
}

impl Format {
    fn version(&self) -> usize {
        self.migrations.len() + 1
    }

    pub fn write(&self, path: &Path, body: &impl Serialize) -> Result<(), Fault> {
        stream_atomically(path, |file| self.encode(file, body))
    }

    /// A long run's save is megabytes, so it is never whole in memory, and its checksum comes last.
    pub fn encode(&self, mut out: impl Write, body: &impl Serialize) -> io::Result<()> {
        let (name, version) = (serde_json::to_string(self.name)?, self.version());
        write!(out, r#"{{"format":{name},"version":{version},"body":"#)?;
        let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, Digesting::new(out));
        serde_json::to_writer(&mut buffer, body)?;
        let Digesting { mut out, digest } = buffer.into_inner()?;
        if self.checksummed {
            write!(out, r#","checksum":"{}""#, checksum(digest))?;
        }
        write!(out, "}}")
    }

    /// The whole body of a file that need not exist.
    pub fn read_or_default<T: DeserializeOwned + Default>(
        &self,
        path: &Path,
    ) -> Result<T, Unopened> {
        if path.symlink_metadata().is_err() {
            return Ok(T::default());
        }
        self.open(path)?.part("").map_err(Unopened::Damaged)
    }

    pub fn open(&self, path: &Path) -> Result<Opened, Unopened> {
        let file = read(path)?;
        let envelope = self.envelope(&file)?;
        let mut body = serde_json::from_str(envelope.body.get())
            .map_err(|error| Unopened::Damaged(file.fault(format!("damaged: {error}"))))?;
        for migrate in &self.migrations[envelope.version - 1..] {
            migrate(&mut body);
        }
        Ok(Opened { file, body })
    }

    /// Checks that a file is whole and of this format, without building its body.
    pub fn verify(&self, path: &Path) -> Result<(), Unopened> {
        self.envelope(&read(path)?).map(drop)
    }

    fn envelope<'a>(&self, file: &'a TextFile) -> Result<Envelope<'a>, Unopened> {
        let damaged = |cause: &str| Unopened::Damaged(file.fault(cause));
        let envelope: Envelope =
            serde_json::from_str(&file.text).map_err(|error| match slip(file, &error) {
                Some(slip) => Unopened::Damaged(slip),
                None => damaged(&format!("damaged, or not a {}: {error}", self.name)),
            })?;
        if envelope.format != self.name || envelope.version == 0 {
            return Err(damaged(&format!("not a {}", self.name)));
        }
        if envelope.version > self.version() {
            let cause = newer(envelope.version, self.version());
            return Err(Unopened::Foreign(file.fault(cause)));
        }
        let expected = || checksum(digest(envelope.body.get().bytes()));
        if self.checksummed && envelope.checksum != Some(expected()) {
            return Err(damaged("damaged: its checksum does not match"));
        }
        Ok(envelope)
    }
}

fn read(path: &Path) -> Result<TextFile, Unopened> {
    TextFile::read_at_most(path, MAX_BYTES).map_err(Unopened::Damaged)
}

/// The cause, if someone who edited the file by hand made a common slip.
fn slip(file: &TextFile, error: &serde_json::Error) -> Option<Fault> {
    let lines = file
        .text
        .split_inclusive('\n')
        .take(error.line().checked_sub(1)?);
    file.slip_at(lines.map(str::len).sum::<usize>() + error.column().checked_sub(1)?)
}

pub fn newer(version: usize, known: usize) -> String {
    format!("made by a newer Sourcebound (format {version}; this one reads up to {known})")
}

fn checksum(digest: u64) -> String {
    format!("{digest:016x}")
}
