//! How being brought back is told.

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

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let EventKind::WasRevived(lost) = *kind else {
        return None;
    };

    Some(Telling::new(Line("Revived"), subject).amount(lost))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::WasRevived(_) => "player.revived",
    }
    monster {}
};
