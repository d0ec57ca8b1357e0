//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Line, Sound},
    engine::{
        Arrival, EventKind, FloorId,
        view::{AddReporter, Audience, EventNames, SoundAt, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_sound);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::TouchedWaystone => say(Line("WaystoneTouched")),
        EventKind::PassedThrough(world, index) => {
            say(Line("Told")).thing(&content[world].on_passing.get(index)?.says)
        }
        EventKind::Arrived(Arrival::Abroad) => match witness.run.floor {
            FloorId::World(world, _) => say(Line("Told")).thing(&content[world].greeting),
            _ => return None,
        },
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    matches!(kind, EventKind::TouchedWaystone).then(|| SoundAt(Sound::Blink, witness.cell(subject)))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::TouchedWaystone => "waystone.touched",
        EventKind::Arrived(Arrival::Abroad) => "world.entered",
    }
    monster {}
};
