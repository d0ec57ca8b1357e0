//! How the player's noise carries, and whom it may wake.

use super::awareness_of;
use crate::{
    engine::{
        Chance, Fact,
        view::{Estimate, Foe, Knowledge},
    },
    features::awareness::{
        components::{Awareness, Dormant},
        noise,
    },
    grid::Cell,
};

/// How loud a noise made here is on each open cell that the keenest ear could hear it from.
pub fn spread_of_noise(knowledge: &Knowledge, loudness: i32) -> impl Iterator<Item = (Cell, i32)> {
    let (rules, here) = (&knowledge.content.rules.awareness, knowledge.here());
    let keenest = knowledge
        .content
        .monsters
        .values()
        .map(|it| it.senses.hearing)
        .max();
    here.disc(keenest.unwrap_or(0))
        .filter(|&cell| knowledge.floor.terrain(cell).is_some_and(|it| !it.solid))
        .map(move |cell| {
            (
                cell,
                noise::carried(
                    rules,
                    loudness,
                    cell.distance_to(here),
                    knowledge.floor.line_to(cell) != Some(false),
                ),
            )
        })
        .filter(|&(_, loudness)| loudness > 0)
}

/// The chance that a step which ends where the character stands wakes a sleeper.
pub fn chance_to_wake(knowledge: &Knowledge, foe: Foe) -> Option<Estimate> {
    let Awareness::Asleep { depth } = awareness_of(foe) else {
        return None;
    };
    foe.get::<Dormant>().is_none().then_some(())?;
    if !foe.known.knows(Fact::Senses) {
        return Some(Estimate {
            chance: Chance::NEVER,
            is_sure: false,
        });
    }
    let rules = &knowledge.content.rules.awareness;

    let noise = noise::step_noise(
        rules,
        knowledge.me.stats,
        knowledge.floor.stands_in_light(),
        knowledge.floor.terrain(knowledge.here()),
    );
    Some(Estimate {
        chance: noise::wake_chance(heard_by(knowledge, foe, noise), depth),
        is_sure: line_to_foe(knowledge, foe).is_some(),
    })
}

fn line_to_foe(knowledge: &Knowledge, foe: Foe) -> Option<bool> {
    let is_by_eye = || {
        knowledge
            .creatures
            .contact_at(foe.cell)
            .is_some_and(|it| it.sense.is_by_eye())
    };
    knowledge
        .floor
        .line_to(foe.cell)
        .or_else(|| is_by_eye().then_some(true))
}

pub fn heard_by(knowledge: &Knowledge, foe: Foe, loudness: i32) -> i32 {
    let (rules, distance) = (
        &knowledge.content.rules.awareness,
        foe.cell.distance_to(knowledge.here()),
    );
    noise::heard(
        rules,
        foe.known.kind,
        loudness,
        distance,
        line_to_foe(knowledge, foe) != Some(false),
    )
}
