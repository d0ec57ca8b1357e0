//! What a feature's keys and pages can ask for. The window carries these out, since it has the session.

use bevy::prelude::*;

use crate::{
    content::{Ability, Line},
    engine::{
        Action, FloorId,
        view::{Attack, Knowledge, log_line},
    },
    grid::Cell,
    widgets::Choice,
};

/// Takes an action, and asks first if it is dangerous.
#[derive(Event, Clone, Copy)]
pub struct Attempt(pub Action);

/// Takes an action that has been confirmed.
#[derive(Event, Clone, Copy)]
pub struct Perform(pub Action);

/// Takes an action that takes no time, and leaves the page open.
#[derive(Event, Clone, Copy)]
pub struct PerformFromPage(pub Action);

/// Asks something of a resident, whose page stays open and shows the answer.
#[derive(Event, Clone, Copy)]
pub struct AskResident(pub Action);

/// Takes aim, or fires if already aiming this.
#[derive(Event, Clone, Copy)]
pub struct TakeAim(pub Attack);

#[derive(Event, Clone, Copy)]
pub struct ClickCell(pub Cell);

/// Walks to something seen, on any floor.
#[derive(Event, Clone, Copy)]
pub struct WalkTo(pub FloorId, pub Cell);

/// Takes aim if the attack's `ability` needs it, and otherwise uses it at once.
pub fn aim_or_use(knowledge: &Knowledge, attack: Attack, ability: &Ability) -> Choice {
    match ability.shape.range() {
        Some(_) => Choice::of(TakeAim(attack)),
        None => Choice::of(Attempt(attack.at(knowledge.here(), knowledge.here()))),
    }
}

/// Does nothing but say why, if there is anything to say.
pub fn decline(line: impl Into<Option<Line>>) -> Choice {
    let line = line.into();
    Choice::new(move |world| log_line(world, line))
}
