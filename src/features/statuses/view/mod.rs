//! What the player is told of a status.

pub mod wording;

use bevy::prelude::*;

use crate::{
    content::{Carrier, Id, StatusDef, Tone, capitalised, say},
    engine::{
        Potency,
        view::{Card, Describer},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

pub fn status_card(describer: Describer, id: Id<StatusDef>, rounds: i32) -> Card {
    let content = describer.content;
    Card::new(capitalised(&content[id].name))
        .facts(Tone::Plain, describer.workings(&content[id]))
        .facts(
            Tone::Warning,
            describer.triggers(Carrier::Status(id), Potency::PLAIN),
        )
        .line(
            Tone::Faint,
            say!(content, "count.more_turns", turns = rounds),
        )
}
