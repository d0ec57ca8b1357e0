//! The envelope round every JSON file: what it is, its version, and the steps that bring an old
//! one up to date.

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use crate::content::{Fault, TextFile, digest};

const MAX_BYTES: u64 = 256 << 20;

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

    pub fn encode(&self, path: &Path, body: &impl Serialize) -> Result<Vec<u8>, Fault> {
        let encode = || {
            let (name, body) = (
                serde_json::to_string(self.name)?,
                serde_json::to_string(body)?,
            );
            let version = self.version();
            let checksum = match self.checksummed {
                true => format!(r#""checksum":"{}","#, checksum(&body)),
                false => String::new(),
            };
            let text =
                format!(r#"{{"format":{name},"version":{version},{checksum}"body":{body}}}"#);
            serde_json::Result::Ok(text.into_bytes())
        };
        encode().map_err(|error| Fault::new(path.display(), error))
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

    /// The text of a file that is whole and of this format, without building its body.
    pub fn verify(&self, path: &Path) -> Result<String, Unopened> {
        let file = read(path)?;
        self.envelope(&file)?;
        Ok(file.text)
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
        if self.checksummed && envelope.checksum != Some(checksum(envelope.body.get())) {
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

fn checksum(body: &str) -> String {
    format!("{:016x}", digest(body.bytes()))
}
