//! How undoing is told, and the question before it.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, MOST_TURNS_UNDONE, say, text},
    engine::{
        Action, EventKind, Potency,
        view::{
            AddReporter, AddView, Attack, Audience, EventNames, Knowledge, Telling, Witness,
            event_names,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_effect_wording(describe_effect)
        .add_warning(seal_warning);
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let line = match kind {
        EventKind::WasUndone => Line("Undone"),
        EventKind::StoodAgain => Line("StandsAgain"),
        _ => return None,
    };
    Some(Telling::new(line, subject))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Undo { turns } => say!(
            content,
            "balefire.undoes_wounds_and",
            turns = turns.min(MOST_TURNS_UNDONE)
        ),
        Effect::WeakenSeal => text!(content, "balefire.weakens_seal").into(),
        _ => return None,
    })
}

fn seal_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let weakens = knowledge
        .ability(Attack::of(action)?)?
        .all_effects()
        .any(|it| *it == Effect::WeakenSeal);
    weakens.then(|| {
        say!(
            knowledge,
            "balefire.this_weakens_seal",
            turns = knowledge.content.campaign.mending.per_weakening
        )
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {}
    monster {
        EventKind::WasUndone => "monster.undone",
        EventKind::StoodAgain => "companion.restored",
    }
};
