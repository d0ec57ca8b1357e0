//! How being moved is told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Rgb, Sound, say, text},
    engine::{
        EventKind, Potency,
        view::{AddReporter, AddView, Audience, Cue, SoundAt, Telling, Witness},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_cue)
        .add_reporter(Audience::Watched, pick_sound)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Blinked => say(Line("Blinks")),
        EventKind::Teleported => say(Line("Teleports")),
        EventKind::WasBeckoned => say(Line("Beckoned")),
        EventKind::Pounced => say(Line("Pounces")),
        EventKind::CouldNotMove => say(Line("CannotMove")),
        EventKind::Swapped(other) => say(Line("Swaps")).target(other),
        EventKind::WasPushed => say(Line("Pushed")),
        EventKind::PassedWall => say(Line("PassesWall")),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let cell = witness.cell(subject);
    matches!(
        kind,
        EventKind::Blinked
            | EventKind::Teleported
            | EventKind::WasBeckoned
            | EventKind::Swapped(_)
            | EventKind::Pounced
    )
    .then(|| Cue::Halo {
        cell,
        colour: Rgb::WHITE,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    matches!(
        kind,
        EventKind::Blinked | EventKind::Teleported | EventKind::Swapped(_)
    )
    .then(|| SoundAt(Sound::Blink, witness.cell(subject)))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Blink { range } => say!(content, "movement.jump_of_up", cells = range),
        Effect::Teleport => text!(content, "movement.jump_to_somewhere").into(),
        Effect::Swap => text!(content, "movement.changes_places_with").into(),
        Effect::Beckon => text!(content, "movement.draws_its_target").into(),
        Effect::Pounce => text!(content, "movement.leaps_to_its").into(),
        Effect::Push { cells } => say!(content, "movement.throws_back", cells),
        Effect::PassWall { depth } => {
            say!(content, "movement.step_through_up", cells = depth)
        }
        _ => return None,
    })
}
