//! What the player is told of a dream.

pub mod wording;

use bevy::prelude::*;

use crate::{
    content::{Tone, counted},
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
        format!("Dreaming · {}", counted(left, "turn")),
        "What you see of the floor you will remember, and your wounds are real.",
    ))
}
