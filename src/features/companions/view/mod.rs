//! Who would be left behind.

pub mod wording;

use bevy::prelude::*;

use super::rules::comes_along;
use crate::{
    content::capitalised,
    engine::{
        Action,
        view::{AddView, Foe, Knowledge},
    },
    features::terrain::view::is_leap,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_warning(parting_warning);
}

/// The companions who would be left behind if the character left the floor now.
pub fn stragglers<'a>(knowledge: &'a Knowledge) -> Vec<Foe<'a>> {
    let (rules, mut companions) = (
        &knowledge.content.rules.companions,
        knowledge.creatures.companions(),
    );
    companions.retain(|it| {
        it.ally.is_some_and(|ally| {
            ally.travels()
                && !comes_along(
                    rules,
                    ally,
                    it.cell,
                    knowledge.here(),
                    &knowledge.floor.sight,
                )
        })
    });
    companions
}

fn parting_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let is_leaving = matches!(
        action,
        Action::Descend | Action::Ascend | Action::EnterGateway
    ) || is_leap(knowledge, action);
    is_leaving.then(|| straggler_warning(knowledge))?
}

/// For whatever takes the character off the floor.
pub fn straggler_warning(knowledge: &Knowledge) -> Option<String> {
    let left = *stragglers(knowledge).first()?;
    Some(format!(
        "{} will be left behind.",
        capitalised(&left.name())
    ))
}
