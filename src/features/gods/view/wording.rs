//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::Line,
    engine::{
        EventKind,
        view::{AddReporter, Audience, EventNames, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Converted(god) => say(Line("Converts")).thing(&content[god].name),
        EventKind::WasForsaken(god) => say(Line("Forsaken")).thing(&content[god].name),
        EventKind::BurntBook(piety) => say(Line("BookBurnt")).amount(piety),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::BurntBook(_) => "book.burnt",
        EventKind::Converted(_) => "god.joined",
        EventKind::WasForsaken(_) => "god.lost",
    }
    monster {}
};
