//! The risks that are shown and confirmed before an action.

use super::{Attack, Knowledge, describe};
use crate::{
    content::{HazardKind, Stat},
    model::{Action, Potency},
    rules::embrace::overdraw_risk,
};

/// Everything that the player should be asked about first, if there is anything.
pub fn warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let warnings: Vec<_> = [
        burnout_warning(knowledge, action),
        blast_warning(knowledge, action),
        hazard_warning(knowledge, action),
    ]
    .into_iter()
    .flatten()
    .collect();
    (!warnings.is_empty()).then(|| warnings.join(" "))
}

/// Asked at the brink, and not again for each step of a swim.
fn hazard_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Action::Move(way) = action else {
        return None;
    };
    let (here, content) = (knowledge.here(), &*knowledge.content);
    let terrain = knowledge
        .terrain(here + way)
        .filter(|_| knowledge.contact_at(here + way).is_none())?;
    let hazard = terrain
        .hazard
        .as_ref()
        .filter(|hazard| !knowledge.me.stats.gait().is_safe_in(hazard.kind))?;
    (knowledge.map.tile(here) != knowledge.map.tile(here + way)).then_some(())?;
    let effects: Vec<_> = hazard
        .effects
        .iter()
        .map(|&it| describe::effect(content, it, Potency::PLAIN))
        .collect();
    let when = if hazard.kind == HazardKind::Chasm {
        "You will fall"
    } else {
        "Each turn"
    };
    Some(format!(
        "Step into the {}? {when}: {}.",
        terrain.name,
        effects.join(", ")
    ))
}

fn blast_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let ability = knowledge.ability(Attack::of(action)?)?;
    let here = knowledge.here();
    let area = knowledge
        .footprint(ability.shape, action.aimed_cell(here)?)
        .area;
    (ability.is_harmful() && area.contains(&here))
        .then(|| "You will be caught in the blast.".into())
}

/// What must be shown and confirmed before an action that could end in burnout.
pub fn burnout_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let me = &*knowledge.me;
    let cost = match action {
        Action::Embrace => 0,
        Action::Cast(spell, _) => knowledge.content[spell].level,
        _ => return None,
    };
    let mut warnings = Vec::new();
    if me.holding.is_none() {
        let odds = knowledge.embrace_odds().ok()?;
        if odds.of_burnout().is_possible() {
            warnings.push(format!(
                "At {}% stamina the Source holds {} of the time, and burns you out {} of the time.",
                me.stamina.percent(),
                odds.of_holding(),
                odds.of_burnout(),
            ));
        }
    }
    let mana = me
        .holding
        .map_or(me.stats[Stat::Capacity], |holding| holding.mana);
    let risk = overdraw_risk(&knowledge.content.rules.source, cost, mana);
    if risk.is_possible() {
        warnings.push(format!("This costs {cost} mana and you have {mana}. Overdrawing burns you out {risk} of the time."));
    }
    (!warnings.is_empty()).then(|| warnings.join(" "))
}
