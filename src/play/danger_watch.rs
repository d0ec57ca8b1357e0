//! Noticing the first new danger, at which everything that repeats must stop.

use bevy::prelude::*;

use crate::{
    content::Sense,
    engine::{
        Cause, EventKind, GameEvent, Wound,
        view::{Contact, Knowledge},
    },
    features::{awareness::view::threats::threats, pursuers::view::is_pursuer_near},
};

/// Below this percent of health, auto-fight refuses.
pub(super) const RECKLESS_BELOW: i32 = 35;

fn is_in_view(knowledge: &Knowledge, monster: Entity) -> bool {
    let is_it = |contact: &Contact| contact.entity == monster && knowledge.is_in_view(contact);
    knowledge.creatures.contacts().iter().any(is_it)
}

#[derive(Debug)]
pub struct DangerWatch {
    threats: usize,
}

impl DangerWatch {
    /// Begins just before an action.
    pub fn begin(knowledge: &Knowledge) -> Self {
        Self {
            threats: threats(knowledge).len(),
        }
    }

    /// Whether the action brought a danger that the player had not already accepted.
    pub fn is_alarmed(&self, knowledge: &Knowledge, events: &[GameEvent]) -> bool {
        let me = &knowledge.me;
        let is_attack = |event: &GameEvent| match event.kind {
            EventKind::Hurt(Wound {
                cause: Cause::Status(_),
                ..
            }) => event.subject == me.entity && me.health.is_below(RECKLESS_BELOW),
            EventKind::Hurt(_)
            | EventKind::Evaded
            | EventKind::Resisted
            | EventKind::Teleported
            | EventKind::WasBeckoned
            | EventKind::WasShielded => event.subject == me.entity,
            EventKind::GainedStatus(status) => {
                event.subject == me.entity && !knowledge.content[status].helpful
            }
            EventKind::Missed(target) => target == me.entity,
            _ => false,
        };
        threats(knowledge).len() > self.threats
            || (knowledge.floor.marked().next().is_some()
                && events
                    .iter()
                    .any(|it| matches!(it.kind, EventKind::Gathered(_) | EventKind::WoundUp(_))))
            || events.iter().any(|event| {
                event.kind == EventKind::WasSighted && is_in_view(knowledge, event.subject)
            })
            || ((self.threats == 0 || me.health.is_below(RECKLESS_BELOW))
                && events.iter().any(is_attack))
    }

    /// Whether an activity should stop: for an alarm, for something newly heard, for a refusal,
    /// for something left lying, for a companion's wound, and after every step while an enemy is about.
    pub fn interrupts(&self, knowledge: &Knowledge, events: &[GameEvent]) -> bool {
        let is_news = |event: &GameEvent| match event.kind {
            // A sense that reaches through walls finds too much to stop for it all.
            EventKind::WasSensed(sense) => {
                sense == Sense::Hearing || is_in_view(knowledge, event.subject)
            }
            EventKind::LeftLying(..) => true,
            // Whatever lingers on a companion is left to run its course, unless they are failing.
            EventKind::Hurt(wound) if wound.amount > 0 => {
                let is_hurt = |it: &Contact| {
                    let is_lingering = matches!(wound.cause, Cause::Status(_));
                    it.entity == event.subject
                        && it.is_friend()
                        && (!is_lingering || it.foe.is_some_and(|it| it.is_below(RECKLESS_BELOW)))
                };
                knowledge.creatures.everyone().iter().any(is_hurt)
            }
            EventKind::Arrived(_)
            | EventKind::Sickened(_)
            | EventKind::WasPursued
            | EventKind::FeltNemesis => true,
            EventKind::Refused(_) => event.subject == knowledge.me.entity,
            _ => false,
        };
        self.is_alarmed(knowledge, events)
            || events.iter().any(is_news)
            || !threats(knowledge).is_empty()
            || is_pursuer_near(knowledge)
    }
}
