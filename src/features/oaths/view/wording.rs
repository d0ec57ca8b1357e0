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
    let EventKind::Swore(oath) = *kind else {
        return None;
    };
    let content = &*witness.content;

    Some(Telling::new(Line("Sworn"), subject).thing(&content[oath].words))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Swore(_) => "oath.sworn",
    }
    monster {}
};
