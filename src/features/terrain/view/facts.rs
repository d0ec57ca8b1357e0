//! What cards and prompts say of terrain and clouds.

use itertools::Itertools;

use crate::{
    content::{Carrier, Content, Effect, Element, Id, TerrainDef, TriggerId, say, text},
    engine::{
        Cloud, Potency,
        view::{Describer, all_of, applying, listed},
    },
    features::terrain::foresight::{Consequence, Foresight},
    grid::Cell,
};

/// What a terrain does to the senses, and what the elements and time do to it.
pub fn terrain_facts(content: &Content, terrain: &TerrainDef) -> Vec<String> {
    let name = |tile: Id<TerrainDef>| &content[tile].name;
    let mut facts = Vec::from_iter(applying([
        (terrain.hides, text!(content, "terrain.blocks_sight_but")),
        (
            !terrain.solid && !terrain.holds_scent() && terrain.hazard.is_none(),
            text!(content, "terrain.holds_no_scent"),
        ),
    ]));
    facts.extend(
        (terrain.noise() != 100)
            .then(|| say!(content, "terrain.steps_make_of", noise = terrain.noise())),
    );
    facts.extend(
        terrain
            .tracks
            .as_ref()
            .map(|it| say!(content, "terrain.shows_name", name = it.name)),
    );
    facts.extend(terrain.conducts.map(|it| {
        say!(
            content,
            "terrain.carries_cells",
            name = it.words(content.language()),
            cells = content.rules.ground.conducts
        )
    }));
    facts.extend(terrain.repels.map(|it| {
        say!(
            content,
            "terrain.is_shunned_by",
            those = content.language().label(it)
        )
    }));
    for (element, reaction) in &terrain.reacts {
        facts.extend(match (reaction.into, reaction.gives_off) {
            (Some(into), _) if content[into].spreads == Some(Element::Fire) => {
                Some(text!(content, "terrain.burns").into())
            }
            (Some(into), _) => Some(say!(
                content,
                "terrain.turns_it_to",
                element = element.words(content.language()),
                new_name = name(into)
            )),
            (None, vent) => vent.map(|it| {
                say!(
                    content,
                    "terrain.element_raises_name",
                    element = element.words(content.language()),
                    name = content[it.kind].name
                )
            }),
        });
    }
    facts.extend(terrain.spreads.map(|it| {
        say!(
            content,
            "terrain.spreads",
            name = it.words(content.language())
        )
    }));
    facts.extend(terrain.decays.map(|it| {
        say!(
            content,
            "terrain.turns_to_on",
            new_name = name(it.into),
            chance = it.chance
        )
    }));
    facts.extend(
        terrain
            .gives_off
            .map(|it| say!(content, "terrain.gives_off", name = content[it.kind].name)),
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
        text!(describer, "terrain.blocks_sight_but"),
    )]));
    facts.extend(kind.explodes.as_ref().map(|it| {
        say!(
            describer,
            "terrain.sets_it_all",
            by = it.by.words(describer.language()),
            effects = all_of(describer.content, words(&it.effects)).unwrap_or_default()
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
                        say!(content, "terrain.sets_alight", name)
                    }
                    Some(into) => say!(
                        content,
                        "terrain.turns_to",
                        name,
                        new_name = content[into].name
                    ),
                    None => say!(
                        content,
                        "terrain.raises",
                        name = content[reaction.gives_off?.kind].name
                    ),
                }
            }
            Consequence::Conducts(_) => text!(content, "terrain.is_carried_along").into(),
            Consequence::Explodes(kind) => {
                say!(content, "terrain.sets_off", name = content[kind].name)
            }
            Consequence::SetOff(TriggerId(Carrier::Terrain(tile), _)) => {
                say!(
                    content,
                    "terrain.sets_off_the_ground",
                    ground = content[tile].name
                )
            }
            Consequence::SetOff(_) | Consequence::MayCatch => return None,
        })
    };
    foresight.0.iter().filter_map(words).unique().collect()
}
