//! Turns the events that the character witnesses into lines of the log.

use bevy::prelude::*;

use super::{AddReporter, Audience, Log, Reporters, Witness};
use crate::{
    content::{Content, Line, Name, Tone, Words, conjugate},
    engine::{
        AddRule, Character, CustomEvent, EventKind, GameEvent, Obstacle, Refusal, Stage, When,
    },
};

pub fn log_plugin(app: &mut App) {
    app.init_resource::<Log>()
        .add_reporter(Audience::Sensed, tell_common_event)
        .add_rule(Stage::Report, When::event(|_| true), narrate);
}

/// A message, and what to fill it with.
pub struct Telling {
    wording: Wording,
    actor: Entity,
    /// Who it is about, if that is no creature on the floor.
    actor_name: Option<Name>,
    target: Option<Entity>,
    thing: Name,
    verb: String,
    amount: i32,
}

enum Wording {
    Line(Line),
    Custom(CustomEvent),
    /// A template from the data of whoever says it.
    Said(Words),
}

impl Telling {
    pub fn new(line: Line, actor: Entity) -> Self {
        Self {
            wording: Wording::Line(line),
            actor,
            actor_name: None,
            target: None,
            thing: Name::default(),
            verb: String::new(),
            amount: 0,
        }
    }

    pub fn said(words: Words, actor: Entity, actor_name: Option<Name>) -> Self {
        Self {
            wording: Wording::Said(words),
            actor_name,
            ..Self::new(Line("NothingHappens"), actor)
        }
    }

    pub fn thing(self, thing: impl Into<Name>) -> Self {
        Self {
            thing: thing.into(),
            ..self
        }
    }

    pub fn verb(self, verb: impl Into<String>) -> Self {
        Self {
            verb: verb.into(),
            ..self
        }
    }

    pub fn amount(self, amount: i32) -> Self {
        Self { amount, ..self }
    }

    pub fn target(self, target: Entity) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }
}

fn narrate(
    mut events: MessageReader<GameEvent>,
    witness: Witness,
    reporters: Res<Reporters<Telling>>,
    mut log: ResMut<Log>,
) {
    for telling in events
        .read()
        .flat_map(|event| reporters.report(&witness, event))
    {
        let is_you = telling.actor == *witness.player && telling.actor_name.is_none();
        let actor = telling
            .actor_name
            .unwrap_or_else(|| witness.name(telling.actor));
        let (tone, template) = match telling.wording {
            Wording::Line(line) => witness.content.messages.get(line),
            Wording::Custom(event) => (event.tone, event.message),
            Wording::Said(words) => (Tone::Warning, words.0),
        };
        let target = telling
            .target
            .map(|it| witness.name(it))
            .unwrap_or_default();
        let name = witness.own::<Character>().map_or("", |it| &it.name);
        let text = witness.language().fill(
            template,
            is_you,
            &[
                ("actor", &actor),
                ("target", &target),
                ("thing", &telling.thing),
                ("verb", &conjugate(&telling.verb, is_you)),
                ("amount", &telling.amount),
                ("name", &name),
            ],
        );
        log.push(tone, text, witness.clock.turn);
    }
}

/// The events that any feature or plugin may bring about.
fn tell_common_event(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let nothing = || Telling::new(Line("NothingHappens"), subject);
    match *kind {
        EventKind::Refused(refusal) if subject == *witness.player => {
            Some(Telling::new(refusal_line(refusal)?, subject))
        }
        EventKind::NothingHappened if witness.watches(subject) => Some(nothing()),
        EventKind::Custom(event, amount) => Some(Telling {
            wording: Wording::Custom(event),
            amount,
            ..nothing()
        }),
        _ => None,
    }
}

/// Most refusals and obstacles have the line of their own name. `None` where there is nothing worth saying.
pub fn refusal_line(refusal: Refusal) -> Option<Line> {
    Some(match refusal {
        Refusal::AlreadyHolding => return None,
        Refusal::Berserk | Refusal::CannotMemorise(Obstacle::Berserk) => Line("TooBerserk"),
        Refusal::CannotMemorise(Obstacle::Confused) => Line("TooConfused"),
        Refusal::CannotMemorise(obstacle) => Line(obstacle.into()),
        _ => Line(refusal.into()),
    })
}

pub fn refusal_words(content: &Content, refusal: Refusal) -> &str {
    refusal_line(refusal).map_or("", |line| content.messages.words(line))
}
