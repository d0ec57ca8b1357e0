//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Sound, Tone, say, text},
    engine::{
        Demand, EventKind, Item, Potency,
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
    let is_you = subject == *witness.player;
    Some(match *kind {
        EventKind::Identified(kind) => {
            say(Line("Identified")).thing(witness.item_name(Item::one(kind)))
        }
        EventKind::StudyWentWrong(index) => {
            say(Line("Mishap")).thing(&content.rules.relics.mishaps.get(index)?.says)
        }
        EventKind::WasLeashed => say(if is_you {
            Line("YouAreLeashed")
        } else {
            Line("IsLeashed")
        }),
        EventKind::DefiedLeash => say(Line("LeashBites")),
        EventKind::WasOrdered(Demand::Heel) => say(Line("OrderedToHeel")),
        EventKind::WasOrdered(Demand::Kneel) => say(Line("OrderedToKneel")),
        EventKind::WasOrdered(Demand::LetGo) => say(Line("OrderedToLetGo")),
        EventKind::Obeyed => say(Line("Obeys")),
        EventKind::WasRansomed(gold) => say(Line("Ransomed")).amount(gold),
        EventKind::SlippedLeash => say(Line("LeashOff")),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let cell = witness.cell(subject);
    matches!(kind, EventKind::WasLeashed)
        .then(|| Cue::caption(cell, text!(witness, "relics.leashed_2"), Tone::Danger))
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    matches!(kind, EventKind::WasLeashed)
        .then(|| SoundAt(Sound::ShieldCloses, witness.cell(subject)))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    matches!(effect, Effect::Leash).then(|| {
        say!(
            content,
            "relics.leashes_channeler_who",
            beaten_below = content.rules.relics.beaten_below
        )
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::WasOrdered(_) => "leash.ordered",
        EventKind::Obeyed => "leash.obeyed",
        EventKind::WasRansomed(_) => "leash.ransomed",
        EventKind::WasLeashed => "player.leashed",
        EventKind::Identified(_) => "relic.identified",
        EventKind::StudyWentWrong(_) => "relic.mishap",
    }
    monster {
        EventKind::WasLeashed => "monster.leashed",
    }
};
