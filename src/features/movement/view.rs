//! How being moved is told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Rgb, Sound, counted},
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

fn describe_effect(_: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Blink { range } => format!("a jump of up to {}", counted(range, "cell")),
        Effect::Teleport => "a jump to somewhere far off".into(),
        Effect::Swap => "changes places with its target".into(),
        Effect::Beckon => "draws its target close".into(),
        Effect::Pounce => "leaps to its target".into(),
        Effect::Push { cells } => format!("throws back {cells}"),
        Effect::PassWall { depth } => {
            format!("a step through up to {} of rock", counted(depth, "cell"))
        }
        _ => return None,
    })
}
