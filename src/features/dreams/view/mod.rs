//! What the player is told of a dream.

pub mod wording;

use bevy::prelude::*;

use crate::{
    content::{Tone, say, text},
    engine::view::{AddView, Knowledge, StatusLine},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_status_lines(dream_line);
}

fn dream_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let left = knowledge
        .me
        .dreaming?
        .ends_on_round
        .saturating_sub(knowledge.clock.round);
    Some(StatusLine::new(
        Tone::Ghostly,
        say!(knowledge, "dreams.dreaming_turns", turns = left),
        text!(knowledge, "dreams.what_you_see"),
    ))
}
