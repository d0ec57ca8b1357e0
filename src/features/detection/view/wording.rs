//! How its events and effects are told.

use bevy::prelude::*;

use super::{name_of_mark, name_of_sense};
use crate::{
    content::{Line, Sense, Sound, say},
    engine::{
        EventKind,
        view::{AddReporter, Audience, SoundAt, Telling, Witness, names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Anyone, tell_of_sensing)
        .add_reporter(Audience::Anyone, sound_hearing);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let EventKind::WasSighted = *kind else {
        return None;
    };
    let (kind, identity) = witness.recognises(subject)?;
    let sense = witness.sense_of(subject)?;
    let line = if sense == Sense::Light {
        Line("Sighted")
    } else {
        Line("Sensed")
    };
    Some(
        Telling::new(line, subject)
            .thing(names::indefinite(&witness.content, kind, identity))
            .verb(name_of_sense(&witness.content, sense)),
    )
}

fn tell_of_sensing(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let EventKind::WasSensed(sense) = *kind else {
        return None;
    };
    let say = |line| Telling::new(line, subject);
    let bearing = names::bearing(
        &witness.content,
        witness.cell(*witness.player),
        witness.cell(subject),
    );
    Some(match sense {
        Sense::Hearing => say(Line("Heard")).thing(bearing),
        Sense::Light => say(Line("Glimpsed")).thing(bearing),
        Sense::Infravision => say(Line("WarmthFelt")).thing(bearing),
        _ => say(Line("Sensed"))
            .verb(name_of_sense(&witness.content, sense))
            .thing(say!(
                witness,
                "detection.mark_and_bearing",
                mark = name_of_mark(&witness.content, sense),
                bearing
            )),
    })
}

/// A phantom is no monster, and must sound like one.
fn sound_hearing(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    (*kind == EventKind::WasSensed(Sense::Hearing))
        .then(|| SoundAt(Sound::Heard, witness.cell(subject)))
}
