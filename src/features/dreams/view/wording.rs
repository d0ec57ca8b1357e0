//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, say},
    engine::{
        Arrival, EventKind, Potency,
        view::{AddReporter, AddView, Audience, EventNames, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Player, tell_of_the_player)
        .add_effect_wording(describe_effect);
}

fn tell_of_the_player(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Arrived(Arrival::Dream) => say(Line("DreamBegins")),
        EventKind::Arrived(Arrival::Waking) => say(Line("DreamEnds")),
        _ => return None,
    })
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    let Effect::Dream { turns } = effect else {
        return None;
    };

    Some(say!(content, "dreams.dream_of_floor", turns))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Arrived(Arrival::Dream) => "dream.entered",
    }
    monster {}
};
