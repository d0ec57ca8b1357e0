//! How its events and effects are told.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use crate::{
    content::{Line, Sound},
    engine::{
        EventKind, Stream,
        view::{
            AddReporter, Audience, Cue, EventNames, SoundAt, Spectacle, Telling, Witness,
            event_names, fill, names,
        },
    },
    features::ghosts::components::Ghost,
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Anyone, tell_of_fates)
        .add_reporter(Audience::Watched, tell_speech)
        .add_reporter(Audience::Watched, cue_appearance)
        .add_reporter(Audience::Anyone, sound_rising);
}

fn tell_of_fates(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match kind {
        EventKind::RoseAsGhost => say(Line("GhostRises")),
        EventKind::WasLaidToRest(bones) => say(Line("GhostVanishes")).thing(bones.name()),
        EventKind::WillReturn(bones) => say(Line("GhostWillReturn")).thing(bones.name()),
        _ => return None,
    })
}

/// A ghost speaks when it comes into view.
fn tell_speech(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    (*kind == EventKind::WasSighted).then_some(())?;
    let bones = &witness.get::<Ghost>(subject)?.bones;
    let lore = &witness.content.ghosts;
    let mut dice = Stream::Cosmetic.generator(witness.run.seed, &[witness.clock.turn]);
    let (template, slayer) = match bones.slain_by.last() {
        Some(slayer) => (&lore.grudge, slayer.as_str()),
        None => (lore.speech.of(bones.life.sex).choose(&mut dice)?, ""),
    };
    let values = [
        ("name", bones.name()),
        ("killer", &bones.life.killer),
        ("slayer", slayer),
    ];
    Some(Telling::new(Line("GhostSpeaks"), subject).thing(fill(template, false, &values)))
}

/// A ghost rises out of sight, so its moment is when it is first seen.
fn cue_appearance(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    witness
        .get::<Ghost>(subject)
        .filter(|_| *kind == EventKind::WasSighted)?;
    let (body, identity) = witness.recognises(subject)?;
    Some(Cue::Spectacle(
        Spectacle::Ghost,
        witness.cell(subject),
        names::look_of(body, identity).1,
    ))
}

fn sound_rising(witness: &Witness, _: Entity, kind: &EventKind) -> Option<SoundAt> {
    (*kind == EventKind::RoseAsGhost)
        .then(|| SoundAt(Sound::GhostRises, witness.cell(*witness.player)))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::LeftBones(_) => "ghost.written",
    }
    monster {
        EventKind::RoseAsGhost => "ghost.risen",
        EventKind::WasLaidToRest(_) | EventKind::WillReturn(_) => "ghost.slain",
    }
};
