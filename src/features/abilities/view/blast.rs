//! Whom an ability would catch that it should not, and whether it would miss the one it is aimed at.

use bevy::prelude::*;

use super::attack_name;
use crate::{
    content::{Ability, Effect, Name, Shape, say, text},
    engine::{
        Action, Stats, is_unwelcome,
        view::{AddView, Attack, Knowledge, subjects},
    },
    features::terrain::view::foresee_on_known_floor,
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_warning(blast_warning).add_warning(reach_warning);
}

/// The cell and name of each companion, and of "you", whom an ability would reach with something unwelcome.
pub fn caught_by(knowledge: &Knowledge, ability: &Ability, aim: Cell) -> Vec<(Cell, Name)> {
    let footprint = knowledge.footprint(ability.shape, aim);
    let ground = foresee_on_known_floor(knowledge, ability, &footprint, 0);
    let area = footprint.area;
    let suffers = |effect, victim: &Stats| is_unwelcome(&knowledge.content, effect, victim);
    let is_own_harm = |&effect: &Effect| match effect {
        // To move or change yourself is what such an ability is for.
        Effect::Blink { .. } | Effect::Teleport | Effect::Mutate { .. }
            if ability.shape == Shape::Caster =>
        {
            false
        }
        // These work towards or away from their user.
        Effect::Push { .. } | Effect::Beckon | Effect::Swap => false,
        _ => suffers(effect, knowledge.me.stats),
    };
    let mut companions = knowledge.creatures.companions();
    companions.retain(|it| {
        ground.harms(&knowledge.content, it.cell, &knowledge.believed(*it))
            || area.contains(&it.cell)
                && ability.affects.includes(true)
                && (ability.uses.is_some()
                    || ability
                        .effects
                        .iter()
                        .any(|&effect| suffers(effect, &knowledge.believed(*it))))
    });
    let catches_me = (area.contains(&knowledge.here())
        && ability.affects.includes(true)
        && ability.effects.iter().any(is_own_harm))
        || ground.harms(&knowledge.content, knowledge.here(), knowledge.me.stats);
    let names = companions.iter().map(|it| (it.cell, it.name()));
    names
        .chain(catches_me.then(|| (knowledge.here(), text!(knowledge, "abilities.you").into())))
        .collect()
}

fn blast_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (ability, here) = (knowledge.ability(Attack::of(action)?)?, knowledge.here());
    let caught = caught_by(knowledge, ability, action.aimed_cell(here).unwrap_or(here));
    let caught = subjects(&knowledge.content, caught.into_iter().map(|(_, name)| name))?;
    Some(say!(knowledge, "abilities.will_be_caught", caught))
}

/// An aim past the foes that it does reach is no mistake.
fn reach_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (attack, aim) = (Attack::of(action)?, action.aimed_cell(knowledge.here())?);
    let ability = knowledge
        .ability(attack)
        .filter(|it| it.shape.range().is_some())?;
    knowledge.creatures.contact_at(aim)?;
    let area = knowledge.footprint(ability.shape, aim).area;
    let is_wasted = !area.contains(&aim)
        && knowledge
            .creatures
            .contacts()
            .iter()
            .all(|it| !area.contains(&it.cell));
    is_wasted.then(|| {
        say!(
            knowledge,
            "abilities.will_not_reach",
            attack = attack_name(knowledge, attack)
        )
    })
}
