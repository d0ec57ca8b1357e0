//! How the seal stands.

pub mod wording;

use bevy::prelude::*;

use super::seal;
use crate::{
    content::{say, text},
    engine::view::Knowledge,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

/// In a few sentences, for the journal.
pub fn state_of_the_seal(knowledge: &Knowledge) -> String {
    let content = &*knowledge.content;
    let (clock, every) = (
        &knowledge.clock,
        content.campaign.time.seal_weakens_every as u64,
    );
    let state = match clock.weakenings(content) {
        0 => text!(content, "dungeon.seal_holds").into(),
        1 => text!(content, "dungeon.seal_has_weakened").into(),
        many => say!(content, "dungeon.seal_has_weakened_and", many),
    };
    say!(
        content,
        "dungeon.it_next_weakens",
        state,
        turns = every - clock.round % every,
        turns_left = seal::turns_left(content, &knowledge.run, clock)
    )
}
