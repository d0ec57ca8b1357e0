//! Comparing and copying single files.

use std::{fs::File, io, path::Path};

use super::archive::set_modified;
use crate::{
    content::Fault,
    store::{
        digesting::digest_of_file,
        home::{modified, stream_atomically},
    },
};

/// Tells a second thing of one name from the first, in the same way at every merge.
pub fn mark(digest: u64) -> String {
    format!("{:08x}", digest as u32)
}

pub fn digest_of(path: &Path) -> Result<u64, Fault> {
    digest_of_file(path)
        .map_err(|error| Fault::new(path.display(), format!("cannot be read: {error}")))
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    matches!((digest_of_file(one), digest_of_file(other)), (Ok(one), Ok(other)) if one == other)
}

pub fn copy(from: &Path, to: &Path) -> Result<(), Fault> {
    stream_atomically(to, |out| io::copy(&mut File::open(from)?, out))?;
    set_modified(to, modified(from));
    Ok(())
}
