//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, text},
    engine::{
        Bidding, EventKind, Potency,
        view::{AddReporter, AddView, Audience, EventNames, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, tell_of_joining)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::BecameWarder => say(Line("BecomesWarder")),
        EventKind::LostWarder => say(Line("WarderDies")),
        EventKind::SelfRelianceRose(points) => say(Line("SelfRelianceRises")).amount(points.into()),
        EventKind::SelfRelianceFell(points) => say(Line("SelfRelianceFalls")).amount(points.into()),
        EventKind::Bade(Bidding::Follow) => say(Line("BidFollow")),
        EventKind::Bade(Bidding::Hold) => say(Line("BidHold")),
        EventKind::Bade(Bidding::KeepBack) => say(Line("BidKeepBack")),
        EventKind::Bade(Bidding::Attack(_)) => say(Line("BidAttack")),
        _ => return None,
    })
}

fn tell_of_joining(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    matches!(kind, EventKind::Joined).then(|| Telling::new(Line("Joins"), subject))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    matches!(effect, Effect::Join).then(|| text!(content, "companions.joins_you").into())
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::LostWarder => "warder.lost",
    }
    monster {
        EventKind::Joined => "companion.joined",
        EventKind::BecameWarder => "warder.bonded",
    }
};
