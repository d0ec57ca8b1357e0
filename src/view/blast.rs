//! Whom an ability would catch that it should not, and whether it would miss the one it is aimed at.

use itertools::Itertools;

use super::{Attack, Knowledge, describe, names};
use crate::{
    content::{Ability, Effect, Shape, capitalised},
    grid::Cell,
    model::{Action, Stats},
    rules::danger::is_unwelcome,
};

impl Knowledge<'_, '_> {
    /// The cell and name of each companion, and of "you", whom an ability would reach with something unwelcome.
    pub fn caught_by(&self, ability: &Ability, aim: Cell) -> Vec<(Cell, String)> {
        let area = self.footprint(ability.shape, aim).area;
        let suffers = |effect, victim: &Stats| is_unwelcome(&self.content, effect, victim);
        let is_own_harm = |&effect: &Effect| match effect {
            // To move or change yourself is what such an ability is for.
            Effect::Blink { .. } | Effect::Teleport | Effect::Mutate { .. }
                if ability.shape == Shape::Caster =>
            {
                false
            }
            // These work towards or away from their user.
            Effect::Push { .. } | Effect::Beckon => false,
            _ => suffers(effect, self.me.stats),
        };
        let mut companions = self.companions();
        companions.retain(|it| {
            area.contains(&it.cell)
                && ability
                    .effects
                    .iter()
                    .any(|&effect| suffers(effect, &self.believed(*it)))
        });
        let catches_me = area.contains(&self.here()) && ability.effects.iter().any(is_own_harm);
        let names = companions
            .iter()
            .map(|it| (it.cell, names::definite(it.known.kind, it.ghost)));
        names
            .chain(catches_me.then(|| (self.here(), "you".into())))
            .collect()
    }
}

/// "The wolf and you".
pub(super) fn subjects(names: impl IntoIterator<Item = String>) -> Option<String> {
    Some(capitalised(&names.into_iter().join(" and "))).filter(|it| !it.is_empty())
}

pub(super) fn blast_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (ability, here) = (knowledge.ability(Attack::of(action)?)?, knowledge.here());
    let caught = knowledge.caught_by(ability, action.aimed_cell(here).unwrap_or(here));
    let caught = subjects(caught.into_iter().map(|(_, name)| name))?;
    Some(format!("{caught} will be caught in it."))
}

/// An aim past the foes that it does reach is no mistake.
pub(super) fn reach_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (attack, aim) = (Attack::of(action)?, action.aimed_cell(knowledge.here())?);
    let ability = knowledge
        .ability(attack)
        .filter(|it| it.shape.range().is_some())?;
    knowledge.contact_at(aim)?;
    let area = knowledge.footprint(ability.shape, aim).area;
    let is_wasted = !area.contains(&aim)
        && knowledge
            .contacts()
            .iter()
            .all(|it| !area.contains(&it.cell));
    is_wasted.then(|| {
        format!(
            "{} will not reach that.",
            describe::attack_name(knowledge, attack)
        )
    })
}
