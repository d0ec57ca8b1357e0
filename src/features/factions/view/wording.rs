//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Line, TheWeak},
    engine::{
        EventKind, Item,
        view::{AddReporter, Audience, EventNames, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::WasPromoted(faction, rank) => say(Line("Promoted"))
            .thing(&content[faction].name)
            .verb(&content[faction].ranks.get(rank)?.title),
        EventKind::WasLetGo(faction) => say(Line("Dismissed")).thing(&content[faction].name),
        EventKind::WasRetained(faction) => match &content[faction].the_weak {
            TheWeak::Kept(title) => say(Line("Retained"))
                .thing(&content[faction].name)
                .verb(title),
            _ => return None,
        },
        EventKind::WasSentFor(faction, turns) => say(Line("SentFor"))
            .thing(&content[faction].name)
            .amount(turns),
        EventKind::WasOutlawed(faction) => say(Line("MadeOutlaw")).thing(&content[faction].name),
        EventKind::WasClaimed(faction, kind) => say(Line("Claimed"))
            .thing(&content[faction].name)
            .verb(witness.item_name(Item::one(kind))),
        EventKind::WasFreedOfClaim(faction, kind) => say(Line("ClaimLifted"))
            .thing(&content[faction].name)
            .verb(witness.item_name(Item::one(kind))),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::WasPromoted(_, 1) => "town.trained",
        EventKind::WasPromoted(..) => "faction.promoted",
        EventKind::WasLetGo(_) => "faction.let_go",
        EventKind::WasRetained(_) => "faction.retained",
        EventKind::WasOutlawed(_) => "faction.outlawed",
    }
    monster {}
};
