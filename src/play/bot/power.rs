//! What the bot does about shields and objects of power.

use super::means::ready_with;
use crate::{
    content::{Effect, Id, ItemDef, Trait},
    model::Action,
    rules::{embrace::shields::check_effect, relics::study_odds},
    view::{Attack, Contact, Knowledge},
};

/// It strains against a shield only with at least this chance.
const WORTH_STRAINING: f64 = 0.3;
/// And studies only with at most this risk of burning out.
const SAFE_STUDY: f64 = 0.005;

pub fn break_out(knowledge: &Knowledge) -> Option<Action> {
    let chance = knowledge.chance_to_break()?;
    (chance.fraction() >= WORTH_STRAINING && !knowledge.threats().is_empty())
        .then_some(Action::BreakShield)
}

/// Leashes a channeler who is beaten, or shields one who holds the Source.
pub fn bind(knowledge: &Knowledge, foes: &[Contact]) -> Option<Action> {
    let rules = &knowledge.content.rules;
    foes.iter()
        .filter_map(|contact| contact.foe)
        .find_map(|foe| {
            let is_ordinary =
                foe.ghost.is_none() && !foe.is_spawned && !foe.known.is(Trait::Unique);
            let is_cowed = foe.holding.is_some() && foe.is_below(rules.relics.beaten_below);
            let is_wanted = |effect: &Effect| match effect {
                Effect::Leash => is_ordinary && (is_cowed || foe.shielded.is_some()),
                Effect::Shield { .. } => {
                    foe.holding.is_some()
                        && check_effect(&rules.shields, *effect, *knowledge.me.uid, foe.shielded)
                            .is_ok()
                }
                _ => false,
            };
            let attack = ready_with(knowledge, |_, effect| is_wanted(effect))?;
            knowledge
                .reaches(attack, foe.cell)
                .then(|| attack.at(knowledge.here(), foe.cell))
        })
}

/// Opens any well, tries each unknown thing once, and studies it if that is nearly safe.
pub fn tinker(knowledge: &Knowledge, tried: &mut Vec<Id<ItemDef>>) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let is_safe = study_odds(&content.rules.relics, me.stats)
        .burnout
        .fraction()
        <= SAFE_STUDY
        && me.health.is_full()
        && knowledge.can_embrace_surely();
    (knowledge.threats().is_empty() && me.dreaming.is_none()).then_some(())?;
    me.pack.iter().find_map(|(index, item)| {
        content[item.kind].relic?;
        if !knowledge.guises.hides(item.kind) {
            let is_well = content[item.kind]
                .relic
                .is_some_and(|relic| relic.well > 0 && relic.needs.is_none());
            let is_ready = knowledge.turns_until_ready(Attack::Use(index)) == 0;
            return (is_well && is_ready && me.wells.open.is_none())
                .then_some(Action::Use(index, None));
        }
        if !tried.contains(&item.kind) {
            tried.push(item.kind);
            return Some(Action::Use(index, None));
        }
        is_safe.then_some(Action::Study(index))
    })
}
