//! How the bot looks ahead, and what it does about what it finds.

use super::supplies::{on_self, ready_with};
use crate::{
    content::{Effect, Stat},
    engine::{
        Action, Fact,
        view::{Attack, Contact, Knowledge},
    },
    features::{
        abilities::view::{chance_to_make, talents_and_devices},
        awareness::{
            components::Awareness,
            view::{awareness_of, threats::threats},
        },
        doors::{
            rules::find_spike,
            view::{doors_to_bar, doors_to_shut},
        },
    },
};

/// Something awake within this many steps may be on its way.
const NEAR: i32 = 6;

/// Takes up any sense that it can have for nothing, or any at all when something unseen attacks.
pub fn sharpen(knowledge: &Knowledge) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let gives_a_sense = |effect: &Effect| match *effect {
        Effect::Inflict { status, .. } if !me.statuses.has(status) => {
            let is_sense = |(stat, _)| {
                matches!(
                    stat,
                    Stat::Telepathy | Stat::Infravision | Stat::SeeInvisible
                )
            };
            content[status].detects.is_some() || content[status].modifiers.iter().any(is_sense)
        }
        _ => false,
    };
    let threats = threats(knowledge);
    if threats.is_empty() {
        let is_free = |&attack: &Attack| chance_to_make(knowledge, attack).is_ok();
        let gives = |&attack: &Attack| {
            knowledge
                .ability(attack)
                .is_some_and(|it| it.effects.iter().any(gives_a_sense))
        };
        let found = talents_and_devices(knowledge)
            .into_iter()
            .filter(gives)
            .find(is_free);
        return found.map(|attack| attack.at(knowledge.here(), knowledge.here()));
    }
    let is_beset_blindly =
        threats.iter().all(|threat| threat.foe.is_none()) && me.stats.detections.is_empty();
    (is_beset_blindly && me.health.is_below(70))
        .then(|| on_self(knowledge, gives_a_sense))
        .flatten()
}

/// Probes a stranger while there is still room to.
pub fn study(knowledge: &Knowledge, foes: &[Contact]) -> Option<Action> {
    let here = knowledge.here();
    let is_stranger = |contact: &&Contact| {
        contact
            .foe
            .is_some_and(|foe| !foe.known.knows(Fact::Probed))
    };
    let stranger = foes
        .iter()
        .find(is_stranger)
        .filter(|_| foes.iter().all(|foe| here.steps_to(foe.cell) > 3))?;
    let probe = ready_with(knowledge, |_, effect| *effect == Effect::Probe)?;
    knowledge
        .reaches(probe, stranger.cell)
        .then(|| probe.at(here, stranger.cell))
}

/// Before resting with something astir close by, shuts what doors it can and lays a trap.
pub fn dig_in(knowledge: &Knowledge) -> Option<Action> {
    let here = knowledge.here();
    let is_astir = |contact: &Contact| {
        here.steps_to(contact.cell) <= NEAR
            && contact
                .foe
                .is_none_or(|foe| !matches!(awareness_of(foe), Awareness::Asleep { .. }))
    };
    knowledge
        .creatures
        .contacts()
        .iter()
        .any(is_astir)
        .then_some(())?;
    let is_clear = |action: &Action| match *action {
        Action::Close(way) => {
            knowledge.creatures.contact_at(here + way).is_none()
                && knowledge.floor.map.items_at(here + way).next().is_none()
        }
        _ => true,
    };
    let has_spike = find_spike(&knowledge.content, knowledge.me.pack).is_some();
    let bar = || {
        doors_to_bar(knowledge)
            .pop()
            .filter(|_| has_spike && knowledge.me.health.is_below(40))
    };
    let is_trapped = knowledge
        .floor
        .map
        .traps
        .iter()
        .any(|&(cell, _)| cell.steps_to(here) <= 1);
    let trap = || {
        (!is_trapped)
            .then(|| on_self(knowledge, |effect| matches!(effect, Effect::SetTrap(_))))
            .flatten()
    };
    doors_to_shut(knowledge)
        .into_iter()
        .find(is_clear)
        .or_else(bar)
        .or_else(trap)
}
