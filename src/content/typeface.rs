//! A font that a mod brings.

use super::{Fault, digest};

/// What its file can be called.
pub const NAMES: [&str; 2] = ["regular", "bold"];

#[derive(Debug)]
pub struct Typeface {
    /// Changes whenever its bytes do.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Typeface {
    pub(super) fn checked(file: &str, bytes: &[u8]) -> Result<Self, Fault> {
        ttf_parser::Face::parse(bytes, 0).map_err(|error| {
            Fault::new(
                file,
                format!("not a readable TrueType or OpenType font: {error}"),
            )
        })?;
        Ok(Self {
            name: digest(bytes.iter().copied()).to_string(),
            bytes: bytes.into(),
        })
    }
}
