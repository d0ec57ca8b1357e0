//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Tone, say},
    engine::{
        EventKind, Potency,
        view::{AddReporter, AddView, Audience, Cue, Telling, Witness},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_cue)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::GainedStatus(status) if content[status].helpful => {
            say(Line("BoonGained")).thing(&content[status].name)
        }
        EventKind::GainedStatus(status) => say(Line("StatusGained")).thing(&content[status].name),
        EventKind::LostStatus(status) => say(Line("StatusLost")).thing(&content[status].name),
        EventKind::Resisted => say(Line("Resists")),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let EventKind::GainedStatus(status) = *kind else {
        return None;
    };
    let content = &*witness.content;
    let cell = witness.cell(subject);

    Some(Cue::caption(cell, &content[status].name, Tone::Warning))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Inflict { status, turns, .. } => {
            say!(
                content,
                "statuses.for_turns",
                status = content[status].name,
                turns
            )
        }
        Effect::Cure(status) => say!(content, "statuses.no_longer", status = content[status].name),
        _ => return None,
    })
}
