//! The envelope round every JSON file: what it is, its version, and the steps that bring an old
//! one up to date.

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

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

#[derive(Serialize, Deserialize)]
struct Envelope {
    format: String,
    version: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
    #[serde(default)]
    body: Value,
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
            let body = serde_json::to_value(body)?;
            let checksum = self.checksummed.then(|| checksum(&body));
            serde_json::to_vec(&Envelope {
                format: self.name.into(),
                version: self.version(),
                checksum,
                body,
            })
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
        let file = TextFile::read_at_most(path, MAX_BYTES).map_err(Unopened::Damaged)?;
        let damaged = |cause: &str| Unopened::Damaged(file.fault(cause));
        let Envelope {
            format,
            version,
            checksum: stated,
            mut body,
        } = serde_json::from_str(&file.text).map_err(|error| match slip(&file, &error) {
            Some(slip) => Unopened::Damaged(slip),
            None => damaged(&format!("damaged, or not a {}: {error}", self.name)),
        })?;
        if format != self.name || version == 0 {
            return Err(damaged(&format!("not a {}", self.name)));
        }
        if version > self.version() {
            return Err(Unopened::Foreign(
                file.fault(newer(version, self.version())),
            ));
        }
        if self.checksummed && stated != Some(checksum(&body)) {
            return Err(damaged("damaged: its checksum does not match"));
        }
        for migrate in &self.migrations[version - 1..] {
            migrate(&mut body);
        }
        Ok(Opened { file, body })
    }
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

fn checksum(body: &Value) -> String {
    format!("{:016x}", digest(body.to_string().bytes()))
}
