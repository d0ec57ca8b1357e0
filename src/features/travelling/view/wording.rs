//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Sound, say},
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
        EventKind::WoveGateway(left) if left + 1 == content.rules.travelling.turns => {
            say(Line("GatewayBegun")).amount(left)
        }
        EventKind::GatewayUnravelled => say(Line("GatewayUnravels")),
        EventKind::Travelled => say(Line("GatewayOpens")),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let cell = witness.cell(subject);
    matches!(kind, EventKind::WoveGateway(_) | EventKind::Travelled).then(|| Cue::Halo {
        cell,
        colour: witness.glow(subject),
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    matches!(kind, EventKind::Travelled).then(|| SoundAt(Sound::Blink, witness.cell(subject)))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    matches!(effect, Effect::Travel).then(|| {
        say!(
            content,
            "travelling.turns_and_stamina",
            turns = content.rules.travelling.turns,
            stamina = content.rules.travelling.stamina
        )
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Travelled => "gateway.opened",
    }
    monster {}
};
