//! The warning that the nemesis has come.

use bevy::prelude::*;

use crate::{
    content::Line,
    engine::{
        EventKind,
        view::{AddReporter, Audience, EventNames, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Player, tell);
}

fn tell(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    (*kind == EventKind::FeltNemesis).then(|| Telling::new(Line("NemesisComes"), subject))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::FeltNemesis => "nemesis.came",
    }
    monster {}
};
