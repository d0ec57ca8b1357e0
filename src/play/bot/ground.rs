//! What the bot makes of the ground: what its attacks would set off, and the levers, plates and gates that it finds.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::{
    content::{Ability, Condition, Effect, Trigger, TriggerId, TriggerOccasion},
    engine::{
        Action, Footprint, Stats, ground_potency,
        view::{Contact, Knowledge, warning},
    },
    features::{
        combat::wounds::Harm,
        terrain::view::foresee_on_known_floor,
        triggers::view::{footprint_of_use, uses_at},
    },
    grid::{Cell, Direction},
    play::paths::step_towards,
};

/// It starts no fire that could reach it or a companion within this many steps.
const FIRE_FEARED: i32 = 2;

/// The harm that an ability would do to foes by way of the ground. `None` if it would reach the bot or a friend.
pub fn harm_by_ground(
    knowledge: &Knowledge,
    everyone: &[Contact],
    ability: &Ability,
    footprint: &Footprint,
) -> Option<f64> {
    let content = &*knowledge.content;
    let ground = foresee_on_known_floor(knowledge, ability, footprint, FIRE_FEARED);
    if ground.0.is_empty() {
        return Some(0.0);
    }
    let is_at_risk =
        |cell, stats: &Stats| ground.harms(content, cell, stats) || ground.may_spread_to(cell);
    (!is_at_risk(knowledge.here(), knowledge.me.stats)).then_some(())?;
    let mut total = 0.0;
    for foe in everyone
        .iter()
        .filter_map(|it| it.foe)
        .filter(|it| !it.is_resident())
    {
        let believed = knowledge.believed(foe);
        (foe.ally.is_none() || !is_at_risk(foe.cell, &believed)).then_some(())?;
        total += mean_harm(
            knowledge,
            &ground.effects_on(content, foe.cell, &believed),
            &believed,
        );
    }
    Some(total)
}

fn mean_harm(knowledge: &Knowledge, effects: &[Effect], victim: &Stats) -> f64 {
    let potency = ground_potency(&knowledge.content, knowledge.run.floor);
    let harms = effects
        .iter()
        .filter_map(|&it| Harm::of(it, potency, victim));
    harms
        .map(|it| f64::from(it.least() + it.most()) / 2.0)
        .sum()
}

/// Each thing that it could do to a neighbouring cell, such as a brazier, with the harm to its foes.
pub fn attacks_by_hand(knowledge: &Knowledge, everyone: &[Contact]) -> Vec<(f64, Action)> {
    let mut attacks = Vec::new();
    for way in Direction::ALL {
        for (action, _, triggers) in uses_at(knowledge, way) {
            let harm_of = |(_, trigger): (TriggerId, &Trigger)| {
                (trigger.when.is_empty()
                    && trigger.cooldown == 0
                    && !trigger.once
                    && trigger.ability.does_damage())
                .then_some(())?;
                let footprint = footprint_of_use(knowledge, way, trigger);
                let struck = everyone
                    .iter()
                    .filter(|it| footprint.area.contains(&it.cell))
                    .filter_map(|it| it.foe);
                let direct: f64 = struck
                    .map(|it| {
                        mean_harm(knowledge, &trigger.ability.effects, &knowledge.believed(it))
                    })
                    .sum();
                Some(direct + harm_by_ground(knowledge, everyone, &trigger.ability, &footprint)?)
            };
            let harm: f64 = triggers.into_iter().filter_map(harm_of).sum();
            attacks.extend(
                (harm > 0.0 && warning(knowledge, action).is_none()).then_some((harm, action)),
            );
        }
    }
    attacks
}

/// How often it has worked each mechanism of a floor.
#[derive(Debug, Default)]
pub struct Mechanisms(BTreeMap<Cell, u32>);

impl Mechanisms {
    /// Works, or heads for, the one that it has tried least, unless that is `patience` times already.
    pub fn work(&mut self, knowledge: &Knowledge, patience: u32) -> Option<Action> {
        let (content, here) = (&*knowledge.content, knowledge.here());
        let can_be_met = |it: &Condition| !matches!(*it, Condition::Carries(key) if knowledge.me.pack.find(key).is_none());
        let opens_a_way = |name| {
            let opens = |it: &Effect| matches!(*it, Effect::SetTerrain { to, .. } if content[to].is_passable());
            let mut shut = knowledge
                .floor
                .map
                .tiles()
                .map(|it| &content[it.1])
                .filter(|it| !it.triggers.is_empty() && !it.is_passable());
            shut.any(|it| {
                it.triggers_on(TriggerOccasion::Hears(name))
                    .any(|it| it.ability.all_effects().any(opens))
            })
        };
        let is_worth_it = |trigger: &Trigger| {
            let takes_a_key = trigger
                .ability
                .all_effects()
                .any(|it| matches!(it, Effect::Take(_)));
            trigger.when.iter().all(can_be_met)
                && (takes_a_key || trigger.signals().any(opens_a_way))
        };
        let tries = |cell| self.0.get(&cell).copied().unwrap_or(0);
        let known = knowledge.floor.map.tiles().filter(|&(cell, tile)| {
            !content[tile].triggers.is_empty() && cell != here && tries(cell) < patience
        });
        let (cell, action) = known
            .sorted_by_key(|&(cell, _)| (tries(cell), cell.steps_to(here)))
            .find_map(|(cell, tile)| {
                let terrain = &content[tile];
                let deed = terrain.uses().position(|it| {
                    terrain
                        .triggers_on(TriggerOccasion::Used(it))
                        .any(is_worth_it)
                });
                (deed.is_some()
                    || terrain
                        .triggers_on(TriggerOccasion::IsSteppedOn)
                        .any(is_worth_it))
                .then_some(())?;
                let action = match here.direction_to(cell).filter(|_| here.steps_to(cell) == 1) {
                    Some(way) => {
                        deed.map_or(Action::Move(way), |it| Action::Operate(way, it as u8))
                    }
                    None => step_towards(knowledge, |it| it.steps_to(cell) == 1)?,
                };
                Some((cell, action))
            })?;
        *self.0.entry(cell).or_default() += u32::from(here.steps_to(cell) == 1);
        Some(action)
    }
}
