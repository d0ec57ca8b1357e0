//! Choosing between things that are as good as each other, so that a sweep of seeds tries them all.

use rand::RngExt;

use crate::{
    content::digest,
    engine::{Stream, view::Knowledge},
};

/// A number for an id, which is the same all through a run, and differs from seed to seed.
pub fn seeded_rank(knowledge: &Knowledge, id: &str) -> u64 {
    Stream::Floor
        .generator(knowledge.run.seed, &[0, digest(id.bytes())])
        .random()
}
