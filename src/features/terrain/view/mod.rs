//! Asking before a step onto dangerous ground, and what an aim would do to it.

pub mod facts;
pub mod risk;
pub mod wording;

use std::cell::LazyCell;

use bevy::{platform::collections::HashMap, prelude::*};

use self::risk::{Risk, risk_of, risks_of};
use crate::{
    content::{Ability, HazardKind, Id, TerrainDef, say, text},
    engine::{
        Action, Danger, Footprint, Potency, ground_potency, harms_treader, set_off_by_step,
        view::{AddView, Describer, Knowledge},
    },
    features::terrain::foresight::{Foresight, Surface},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin).add_warning(hazard_warning);
}

fn hazard_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    risks_of(knowledge, action).find_map(|risk| warning_of(knowledge, action, risk))
}

/// Walking into a door is choice enough, and so is a step while confused, or another stroke of a swim.
fn warning_of(knowledge: &Knowledge, action: Action, risk: Risk) -> Option<String> {
    let content = &*knowledge.content;
    let (friend, danger) = match risk {
        Risk::Enters(danger) => (None, danger),
        Risk::Swaps(friend, danger) => (Some(friend.name()), danger),
        Risk::Treads(tile) => return tread_warning(knowledge, tile),
        Risk::Stays
        | Risk::GoesDeeper
        | Risk::CompanionStays
        | Risk::Staggers
        | Risk::Marked
        | Risk::Ward
        | Risk::BashesDoor
        | Risk::OpensCage => return None,
    };
    let (name, effects, power) = match danger {
        Danger::Ground(tile) => (
            content.language().the(&content[tile].name),
            &content[tile].hazard.as_ref()?.effects,
            ground_potency(content, knowledge.run.floor).power,
        ),
        Danger::Cloud(cloud) => (
            (&content[cloud.kind].name).into(),
            &content[cloud.kind].effects,
            cloud.power,
        ),
    };
    let effects: Vec<_> = effects
        .iter()
        .map(|&it| Describer::of(knowledge).effect(it, Potency::of_power(power)))
        .collect();
    let when = if is_leap(knowledge, action) {
        text!(content, "terrain.you_will_fall")
    } else {
        text!(content, "terrain.each_turn")
    };
    let effects = effects.join(", ");
    Some(match friend {
        Some(friend) => say!(content, "terrain.put_into", friend, name, when, effects),
        None => say!(content, "terrain.step_into", name, when, effects),
    })
}

fn tread_warning(knowledge: &Knowledge, tile: Id<TerrainDef>) -> Option<String> {
    let (content, me) = (&*knowledge.content, knowledge.me.stats);
    let trigger = set_off_by_step(&content[tile], me).find(|it| harms_treader(content, it, me))?;
    let effects = Describer::of(knowledge).ability(
        &trigger.ability,
        ground_potency(content, knowledge.run.floor),
    );
    Some(say!(
        content,
        "terrain.step_onto_it",
        ground = content[tile].name,
        effects = effects.join(", ")
    ))
}

/// What an ability would do by way of the ground that the character knows, following any fire for so many `steps`.
pub fn foresee_on_known_floor(
    knowledge: &Knowledge,
    ability: &Ability,
    footprint: &Footprint,
    steps: i32,
) -> Foresight {
    let clouds = LazyCell::new(|| {
        HashMap::<_, _>::from_iter(knowledge.floor.clouds().map(|(at, it)| (at, it.kind)))
    });
    let surface = Surface {
        content: &knowledge.content,
        floor: knowledge.run.floor,
        tile: &|cell| knowledge.floor.map.tile(cell),
        cloud: &|cell| clouds.get(&cell).copied(),
    };
    surface.foresee(ability, footprint, steps)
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
