//! How changes of shape are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, say, text},
    engine::{
        EventKind, Potency,
        view::{AddReporter, AddView, Audience, EventNames, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Mutated(mutation) => say(Line("Mutates")).thing(&content[mutation].name),
        EventKind::ChangedShape => say(Line("ChangesShape")),
        _ => return None,
    })
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Polymorph {
            into: Some(kind), ..
        } => say!(
            content,
            "transmutation.turns_living_into",
            name = content[kind].one(content.language())
        ),
        Effect::Polymorph { .. } => text!(content, "transmutation.changes_monster_into").into(),
        Effect::Become(kind) => say!(
            content,
            "transmutation.turns_into",
            name = content[kind].one(content.language())
        ),
        Effect::Mutate { .. } => text!(content, "transmutation.lasting_mutation").into(),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Mutated(_) => "player.mutated",
    }
    monster {}
};
