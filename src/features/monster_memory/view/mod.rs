//! How memory is learnt, and how it reads.

pub mod learning;
pub mod prose;

use self::prose::{recall, recall_with};
use crate::engine::view::{Card, Describer, Foe, Knowledge};

/// What is remembered of a foe's kind, with its own numbers if it has any.
pub fn recall_of(knowledge: &Knowledge, foe: Foe) -> Card {
    match foe.own_stats() {
        Some(stats) => recall_with(Describer::of(knowledge), foe.known, stats.clone()),
        None => recall(Describer::of(knowledge), foe.known),
    }
}
