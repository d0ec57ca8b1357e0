//! What the character is told of wards.

use bevy::prelude::*;

use super::rules::{check_spell, potency};
use crate::{
    content::{CastStyle, Line, say},
    engine::{
        Action, Chance, EventKind, Refusal, Stage,
        view::{
            AddReporter, AddView, Audience, Describer, EventNames, Knowledge, Telling, Witness,
            event_names,
        },
    },
    features::{
        gathering::view::cut_odds,
        terrain::view::risk::{Risk, risks_of},
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_hurdle(Stage::Check, ward_hurdle)
        .add_warning(step_warning);
}

fn ward_hurdle(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    if let Action::CastAs(spell, _, CastStyle::Ward) = action {
        check_spell(&knowledge.content[spell])?;
    }
    Ok(Chance::CERTAIN)
}

/// "your ward of Fireball: 9–24 fire damage".
pub fn describe_ward(knowledge: &Knowledge, cell: Cell) -> Option<String> {
    let (content, ward) = (&*knowledge.content, knowledge.floor.ward_at(cell)?);

    let spell = &content[ward.spell];
    let does = Describer::of(knowledge)
        .effects(&spell.ability.effects, potency(content, ward))
        .join(", ");
    let odds = cut_odds(knowledge, cell)
        .map(|it| format!(" ({it})"))
        .unwrap_or_default();
    Some(match ward.foe {
        Some(_) => say!(
            content,
            "wards.foes_ward_of",
            spell = spell.name,
            does,
            odds
        ),
        None => say!(
            content,
            "wards.your_ward_of",
            spell = spell.name,
            does,
            odds
        ),
    })
}

fn step_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Action::Move(way) = action else {
        return None;
    };
    risks_of(knowledge, action).find(|it| matches!(it, Risk::Ward))?;
    Some(say!(
        knowledge,
        "wards.step_onto",
        ward = describe_ward(knowledge, knowledge.here() + way)?
    ))
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::LaidWard(..) => say(Line("WardLaid")),
        EventKind::SprangWard(spell) => {
            say(Line("WardSprings")).thing(&witness.content[spell].name)
        }
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::LaidWard(..) => "ward.laid",
        EventKind::SprangWard(_) => "ward.sprung",
    }
    monster {
        EventKind::LaidWard(..) => "monster.warded",
        EventKind::SprangWard(_) => "ward.sprung",
    }
};
