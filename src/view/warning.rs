//! The risks that are shown and confirmed before an action.

use super::{Attack, Knowledge};
use crate::{content::Stat, model::Action, rules::embrace::overdraw_risk};

/// Everything that the player should be asked about first, if there is anything.
pub fn warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let warnings: Vec<_> = [
        burnout_warning(knowledge, action),
        blast_warning(knowledge, action),
    ]
    .into_iter()
    .flatten()
    .collect();
    (!warnings.is_empty()).then(|| warnings.join(" "))
}

fn blast_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let ability = knowledge.ability(match action {
        Action::Cast(spell, _) => Attack::Cast(spell),
        Action::Use(index, _) => Attack::Use(index),
        Action::Shoot(_) => Attack::Shoot,
        _ => return None,
    })?;
    let here = knowledge.here();
    let area = knowledge
        .footprint(ability.shape, action.aimed_cell(here)?)
        .area;
    (ability.does_damage() && area.contains(&here))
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
