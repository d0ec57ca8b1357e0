//! How comings and goings are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Rgb, Sound, say, text},
    engine::{
        EventKind, Potency,
        view::{
            AddReporter, AddView, Audience, Cue, EventNames, SoundAt, Telling, Witness,
            event_names, names,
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
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Bred => say(Line("Breeds")),
        EventKind::Vanished => say(Line("Vanishes")),
        EventKind::Departed => say(Line("Departs")),
        EventKind::WasTamed => say(Line("Tamed")),
        EventKind::WentWild => say(Line("GoesWild")),
        EventKind::WasSummoned if witness.is_friend(subject) => say(Line("Answers")),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let cell = witness.cell(subject);
    Some(match *kind {
        EventKind::WasSummoned | EventKind::Departed => Cue::Halo {
            cell,
            colour: Rgb::WHITE,
        },
        EventKind::Vanished => {
            let (kind, identity) = witness.recognises(subject)?;
            Cue::Fall {
                cell,
                look: names::look_of(kind, identity),
            }
        }
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    matches!(kind, EventKind::WasSummoned).then(|| SoundAt(Sound::Blink, witness.cell(subject)))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Summon { count, .. } => say!(content, "spawning.summons", count),
        Effect::Call { kind, count, turns } => {
            say!(
                content,
                "spawning.summons_for_turns",
                count,
                name = content[kind].name,
                turns
            )
        }
        Effect::BreakIn { kind, count } => say!(
            content,
            "spawning.lets_in",
            count,
            name = content[kind].name
        ),
        Effect::Spawn { kind, count } => {
            say!(
                content,
                "spawning.brings_forth",
                creatures = content.language().counted(count, &content[kind].name)
            )
        }
        Effect::Depart => text!(content, "spawning.leaves_for_good").into(),
        Effect::Abjure => text!(content, "spawning.sends_away_summoned").into(),
        Effect::Tame { only, turns, .. } => {
            say!(
                content,
                "spawning.tames_for_turns",
                only = content.language().label(only),
                turns
            )
        }
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {}
    monster {
        EventKind::Bred => "monster.bred",
        EventKind::Departed => "monster.departed",
        EventKind::WasSummoned => "monster.summoned",
    }
};
