//! Asking before a step onto dangerous ground.

pub mod risk;
pub mod wording;

use bevy::prelude::*;

use self::risk::{Risk, risk_of};
use crate::{
    content::HazardKind,
    engine::{
        Action, Danger, Potency,
        view::{AddView, Describer, Knowledge},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin).add_warning(hazard_warning);
}

/// Walking into a door is choice enough, and so is a step while confused, or another stroke of a swim.
fn hazard_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let content = &*knowledge.content;
    let (deed, danger) = match risk_of(knowledge, action)? {
        Risk::Enters(danger) => ("Step".into(), danger),
        Risk::Swaps(friend, danger) => (format!("Put {}", friend.name()), danger),
        Risk::Stays
        | Risk::GoesDeeper
        | Risk::CompanionStays
        | Risk::Staggers
        | Risk::BashesDoor
        | Risk::OpensCage => return None,
    };
    let (name, effects, power) = match danger {
        Danger::Ground(tile) => (
            format!("the {}", content[tile].name),
            &content[tile].hazard.as_ref()?.effects,
            0,
        ),
        Danger::Cloud(cloud) => (
            content[cloud.kind].name.clone(),
            &content[cloud.kind].effects,
            cloud.power,
        ),
    };
    let effects: Vec<_> = effects
        .iter()
        .map(|&it| Describer::of(knowledge).effect(it, Potency::of_power(power)))
        .collect();
    let when = if is_leap(knowledge, action) {
        "You will fall"
    } else {
        "Each turn"
    };
    Some(format!(
        "{deed} into {name}? {when}: {}.",
        effects.join(", ")
    ))
}

pub fn is_leap(knowledge: &Knowledge, action: Action) -> bool {
    let Some(Risk::Enters(Danger::Ground(tile))) = risk_of(knowledge, action) else {
        return false;
    };
    knowledge.content[tile]
        .hazard
        .as_ref()
        .is_some_and(|it| it.kind == HazardKind::Chasm)
}
