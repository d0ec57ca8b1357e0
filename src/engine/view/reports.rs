//! How events reach the player. A feature turns its own into messages, cues and sounds, and only
//! hears of those that the character is in a position to notice.

use bevy::prelude::*;

use super::Witness;
use crate::engine::{EventKind, GameEvent};

/// Whose events a reporter hears of.
#[derive(Clone, Copy)]
pub enum Audience {
    /// Anyone's. The reporter must itself judge what the character could tell.
    Anyone,
    /// Those of a creature whose place is known.
    Sensed,
    /// Those of the player, and of a monster that is perceived in full or was as this action began.
    Watched,
    Player,
}

/// Makes something of one event, given its subject, or nothing if that is no concern of its feature's.
type Reporter<T> = fn(&Witness, Entity, &EventKind) -> Option<T>;

#[derive(Resource)]
pub struct Reporters<T: 'static>(Vec<(Audience, Reporter<T>)>);

impl<T> Default for Reporters<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Reporters<T> {
    /// For words, which can tell of a creature's going without telling where it went.
    pub(super) fn report(&self, witness: &Witness, event: &GameEvent) -> impl Iterator<Item = T> {
        self.ask(witness, event, witness.watches(event.subject))
    }

    /// For what is shown or heard at a cell. A creature that has just left perception is watched no longer.
    pub(super) fn place(&self, witness: &Witness, event: &GameEvent) -> impl Iterator<Item = T> {
        let watches = witness.watches(event.subject) && witness.senses(event.subject);
        self.ask(witness, event, watches)
    }

    fn ask(&self, witness: &Witness, event: &GameEvent, watches: bool) -> impl Iterator<Item = T> {
        let senses = witness.senses(event.subject);
        self.0.iter().filter_map(move |&(audience, reporter)| {
            let hears = match audience {
                Audience::Anyone => true,
                Audience::Sensed => senses,
                Audience::Watched => watches,
                Audience::Player => event.subject == *witness.player,
            };
            hears.then(|| reporter(witness, event.subject, &event.kind))?
        })
    }
}

pub trait AddReporter {
    /// Reports events as a [`Telling`] in the log, a [`Cue`] on the map or a [`SoundAt`] some cell.
    fn add_reporter<T: 'static>(&mut self, audience: Audience, reporter: Reporter<T>) -> &mut Self;
}

impl AddReporter for App {
    fn add_reporter<T: 'static>(&mut self, audience: Audience, reporter: Reporter<T>) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Reporters<T>>()
            .0
            .push((audience, reporter));
        self
    }
}
