//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::Line,
    engine::{
        Bidding, EventKind,
        view::{AddReporter, Audience, Telling, Witness},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone);
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Bade(Bidding::Follow) => say(Line("BidFollow")),
        EventKind::Bade(Bidding::Hold) => say(Line("BidHold")),
        EventKind::Bade(Bidding::KeepBack) => say(Line("BidKeepBack")),
        EventKind::Bade(Bidding::Attack(_)) => say(Line("BidAttack")),
        _ => return None,
    })
}
