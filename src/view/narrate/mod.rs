//! Turns the events that the character witnesses into lines of the log.

mod events;
mod lore;
mod power;
mod refusals;
mod story;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use self::refusals::refusal_line;
use super::{
    Log,
    template::{conjugate, fill},
    witness::Witness,
};
use crate::{
    content::Line,
    model::{CustomEvent, EventKind, *},
};

pub fn log_plugin(app: &mut App) {
    app.init_resource::<Log>()
        .add_rule(Stage::Report, When::event(|_| true), narrate);
}

/// A message, and what to fill it with.
struct Telling {
    line: Line,
    actor: Entity,
    target: Option<Entity>,
    thing: String,
    verb: String,
    amount: i32,
}

impl Telling {
    fn new(line: Line, actor: Entity) -> Self {
        Self {
            line,
            actor,
            target: None,
            thing: String::new(),
            verb: String::new(),
            amount: 0,
        }
    }

    fn thing(self, thing: impl Into<String>) -> Self {
        Self {
            thing: thing.into(),
            ..self
        }
    }

    fn verb(self, verb: impl Into<String>) -> Self {
        Self {
            verb: verb.into(),
            ..self
        }
    }

    fn amount(self, amount: i32) -> Self {
        Self { amount, ..self }
    }

    fn target(self, target: Entity) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }
}

#[derive(SystemParam)]
struct Narrator<'w, 's> {
    witness: Witness<'w, 's>,
    run: Res<'w, Run>,
    known: Res<'w, KnownMap>,
    guises: Res<'w, Unidentified>,
    sight: Res<'w, Sight>,
    healths: Query<'w, 's, &'static Health>,
}

fn narrate(mut events: MessageReader<GameEvent>, narrator: Narrator, mut log: ResMut<Log>) {
    let witness = &narrator.witness;
    for event in events.read() {
        if let EventKind::Custom(CustomEvent { tone, message, .. }, amount) = event.kind {
            let is_you = event.subject == *witness.player;
            if is_you || witness.senses(event.subject) {
                let values = [
                    ("actor", &*witness.name(event.subject)),
                    ("amount", &amount.to_string()),
                ];
                log.push(tone, fill(message, is_you, &values), witness.clock.turn);
            }
            continue;
        }
        let tellings = [narrator.tell(event), narrator.speech(event)];
        for Telling {
            line,
            actor,
            target,
            thing,
            verb,
            amount,
        } in tellings.into_iter().flatten()
        {
            let is_you = actor == *witness.player;
            let (tone, template) = witness.content.messages.get(line);
            let values = [
                ("actor", &*witness.name(actor)),
                (
                    "target",
                    &target
                        .map(|target| witness.name(target))
                        .unwrap_or_default(),
                ),
                ("thing", &thing),
                ("verb", conjugate(&verb, is_you)),
                ("amount", &amount.to_string()),
            ];
            log.push(tone, fill(template, is_you, &values), witness.clock.turn);
        }
    }
}
