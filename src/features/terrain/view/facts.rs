//! What cards and prompts say of terrain and clouds.

use itertools::Itertools;

use crate::{
    content::{Carrier, Content, Effect, Element, Id, TerrainDef, TriggerId, counted},
    engine::{
        Cloud, Potency,
        view::{Describer, applying, listed},
    },
    features::terrain::foresight::{Consequence, Foresight},
    grid::Cell,
};

/// What a terrain does to the senses, and what the elements and time do to it.
pub fn terrain_facts(content: &Content, terrain: &TerrainDef) -> Vec<String> {
    let name = |tile: Id<TerrainDef>| &content[tile].name;
    let mut facts = Vec::from_iter(applying([
        (terrain.hides, "blocks sight, but not warmth or sound"),
        (
            !terrain.solid && !terrain.holds_scent() && terrain.hazard.is_none(),
            "holds no scent",
        ),
    ]));
    facts.extend(
        (terrain.noise() != 100).then(|| format!("steps make {}% of their noise", terrain.noise())),
    );
    facts.extend(
        terrain
            .tracks
            .as_ref()
            .map(|it| format!("shows {}", it.name)),
    );
    facts.extend(terrain.conducts.map(|it| {
        format!(
            "carries {} {}",
            it.words(),
            counted(content.rules.ground.conducts, "cell")
        )
    }));
    for (element, reaction) in &terrain.reacts {
        facts.extend(match (reaction.into, reaction.gives_off) {
            (Some(into), _) if content[into].spreads == Some(Element::Fire) => Some("burns".into()),
            (Some(into), _) => Some(format!("{} turns it to {}", element.words(), name(into))),
            (None, vent) => {
                vent.map(|it| format!("{} raises {}", element.words(), content[it.kind].name))
            }
        });
    }
    facts.extend(terrain.spreads.map(|it| format!("spreads {}", it.words())));
    facts.extend(
        terrain
            .decays
            .map(|it| format!("turns to {} on {}% of turns", name(it.into), it.chance)),
    );
    facts.extend(
        terrain
            .gives_off
            .map(|it| format!("gives off {}", content[it.kind].name)),
    );
    facts
}

/// "smoke: blocks sight".
pub fn describe_cloud(describer: Describer, cloud: Cloud) -> String {
    let kind = &describer.content[cloud.kind];
    let words = |effects: &[Effect]| {
        effects
            .iter()
            .map(|&it| describer.effect(it, Potency::of_power(cloud.power)))
            .collect_vec()
    };
    let mut facts = words(&kind.effects);
    facts.extend(applying([(
        kind.hides,
        "blocks sight, but not warmth or sound",
    )]));
    facts.extend(kind.explodes.as_ref().map(|it| {
        format!(
            "{} sets it all off for {}",
            it.by.words(),
            words(&it.effects).join(" and ")
        )
    }));
    listed(&format!("{}:", kind.name), facts.into_iter()).unwrap_or_else(|| kind.name.clone())
}

/// "sets the dry grass alight", for each different thing that would come of an aim.
pub fn describe_foresight(content: &Content, foresight: &Foresight) -> Vec<String> {
    let words = |&(_, consequence): &(Cell, Consequence)| {
        Some(match consequence {
            Consequence::Reacts(tile, element) => {
                let (name, reaction) = (&content[tile].name, &content[tile].reacts[&element]);
                match reaction.into {
                    Some(into) if content[into].spreads == Some(Element::Fire) => {
                        format!("sets the {name} alight")
                    }
                    Some(into) => format!("turns the {name} to {}", content[into].name),
                    None => format!("raises {}", content[reaction.gives_off?.kind].name),
                }
            }
            Consequence::Conducts(_) => "is carried along the ground".into(),
            Consequence::Explodes(kind) => format!("sets off the {}", content[kind].name),
            Consequence::SetOff(TriggerId(Carrier::Terrain(tile), _)) => {
                format!("sets off the {}", content[tile].name)
            }
            Consequence::SetOff(_) | Consequence::MayCatch => return None,
        })
    };
    foresight.0.iter().filter_map(words).unique().collect()
}
