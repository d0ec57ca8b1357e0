//! How the bot tells a hard fight from an easy one.

use crate::{content::Trait, engine::view::Knowledge, features::awareness::view::threats::threats};

/// Below this percent of its health, it heals or runs.
pub const DANGER_BELOW: i32 = 40;

/// A fight against a unique, or against this many, is worth preparing for.
const CROWD: usize = 3;

/// Whether it faces a unique or a crowd, or is already half dead.
pub fn is_hard(knowledge: &Knowledge) -> bool {
    let threats = threats(knowledge);
    let has_champion = threats
        .iter()
        .filter_map(|it| it.foe)
        .any(|foe| foe.known.is(Trait::Unique) || foe.identity.is_some());
    has_champion
        || threats.len() >= CROWD
        || (!threats.is_empty() && knowledge.me.health.is_below(DANGER_BELOW + 15))
}
