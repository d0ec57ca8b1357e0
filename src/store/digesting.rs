//! Digests of files that are never whole in memory.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use crate::content::{digest, digest_on};

pub fn digest_of_file(path: &Path) -> io::Result<u64> {
    let mut sink = Digesting::new(io::sink());
    io::copy(&mut File::open(path)?, &mut sink)?;
    Ok(sink.digest)
}

/// Keeps the digest of whatever is written through it.
pub struct Digesting<W> {
    pub out: W,
    pub digest: u64,
}

impl<W> Digesting<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            digest: digest([]),
        }
    }
}

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes)?;
        self.digest = digest_on(self.digest, bytes.iter().copied());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
