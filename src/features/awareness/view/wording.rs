//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Sound, say, text},
    engine::{
        EventKind, Potency,
        view::{
            AddReporter, AddView, Audience, EventNames, SoundAt, Telling, Witness, event_names,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_sound)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Woke => say(Line("Wakes")),
        EventKind::FellAsleep => say(Line("FallsAsleep")),
        EventKind::BeganHunting => say(Line("Notices")),
        EventKind::LostTrail => say(Line("LosesTrail")),
        EventKind::Fled => say(Line("Flees")),
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    matches!(kind, EventKind::BeganHunting).then(|| SoundAt(Sound::Noticed, witness.cell(subject)))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Lull { .. } => text!(content, "awareness.puts_to_sleep").into(),
        // The ability's own shape says whom.
        Effect::Alarm { radius: 0 } => text!(content, "awareness.rouses").into(),
        Effect::Alarm { radius } => say!(content, "awareness.rouses_all_within", radius),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {}
    monster {
        EventKind::Woke => "monster.woke",
        EventKind::LostTrail => "monster.lost_trail",
    }
};
