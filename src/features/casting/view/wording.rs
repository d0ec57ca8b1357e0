//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Sound, Tone, say, text},
    engine::{
        EventKind, Potency,
        view::{
            AddReporter, AddView, Audience, Cue, EventNames, SoundAt, Telling, Witness, event_names,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_cue)
        .add_reporter(Audience::Watched, pick_sound)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Cast(spell) => say(Line("Casts")).thing(&content[spell].name),
        EventKind::FailedToCast(spell) => say(Line("CastFails")).thing(&content[spell].name),
        EventKind::Stored(spell) => say(Line("SpellStored")).thing(&content[spell].name),
        EventKind::Recited(spell) => say(Line("SpellLoosed")).thing(&content[spell].name),
        EventKind::Miscast { .. } if subject != *witness.player => say(Line("OtherMishap")),
        EventKind::Miscast {
            school,
            tier,
            which,
        } => say(Line("Mishap")).thing(
            &content
                .books
                .miscasts
                .get(&school)?
                .get(tier)?
                .get(which)?
                .says,
        ),
        EventKind::WasSpared => say(Line("Spared")),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let cell = witness.cell(subject);
    matches!(kind, EventKind::FailedToCast(_))
        .then(|| Cue::caption(cell, text!(witness, "casting.fails"), Tone::Warning))
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let sound = match *kind {
        EventKind::Cast(_) | EventKind::Recited(_) => Sound::Spell,
        EventKind::FailedToCast(_) => Sound::Fizzle,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    let Effect::Store(spell) = effect else {
        return None;
    };

    Some(say!(
        content,
        "casting.keeps_one_ready",
        spell = content[spell].name
    ))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::FailedToCast(_) => "cast.failed",
        EventKind::Stored(_) => "spell.stored",
    }
    monster {}
};
