//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, counted, with_article},
    engine::{
        EventKind, Potency,
        view::{AddReporter, AddView, Audience, EventNames, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Player, tell_of_the_player)
        .add_reporter(Audience::Anyone, tell_of_traps)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    matches!(kind, EventKind::Fell).then(|| Telling::new(Line("Falls"), subject))
}

fn tell_of_the_player(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::SetTrap(trap) => say(Line("TrapSet")).thing(&content[trap].name),
        EventKind::RemovedRock => say(Line("RockRemoved")),
        _ => return None,
    })
}

fn tell_of_traps(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let EventKind::SprangTrap(trap) = *kind else {
        return None;
    };
    let is_seen = witness.sight.seen.has(witness.cell(subject));
    is_seen.then(|| Telling::new(Line("TrapSprung"), subject).thing(&witness.content[trap].name))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Cloud { kind, turns } => {
            format!("{} for {}", content[kind].name, counted(turns, "turn"))
        }
        Effect::Dig => "removes a wall".into(),
        Effect::SetTrap(trap) => format!("sets {} underfoot", with_article(&content[trap].name)),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::SetTrap(_) => "trap.set",
        EventKind::Fell => "player.fell",
    }
    monster {
        EventKind::SprangTrap(_) => "trap.sprung",
    }
};
