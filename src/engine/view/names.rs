//! What things are called, and what they look like.

use bevy::prelude::*;

use super::{Foe, fill};
use crate::{
    content::{
        Content, Look, MonsterDef, PowerDef, PowerKind, Sex, Trait, capitalised, counted, spaced,
        with_article,
    },
    engine::{Character, FloorId, Identity, Item, Make, Unidentified},
    grid::Cell,
};

/// "wolf", "ghost of Oskar".
pub fn bare(kind: &MonsterDef, identity: Option<&Identity>) -> String {
    identity.map_or(&kind.name, |it| &it.name).clone()
}

/// "the wolf", or a unique's own name.
pub fn definite(kind: &MonsterDef, identity: Option<&Identity>) -> String {
    if kind.is(Trait::Unique) {
        kind.name.clone()
    } else {
        format!("the {}", bare(kind, identity))
    }
}

/// "a wolf", "the ghost of Oskar".
pub fn indefinite(kind: &MonsterDef, identity: Option<&Identity>) -> String {
    if identity.is_some() {
        definite(kind, identity)
    } else {
        kind.one()
    }
}

/// "she", "her" and, as an object, "her".
pub fn pronouns(kind: &MonsterDef) -> [&'static str; 3] {
    match kind.sex() {
        Some(Sex::Female) => ["she", "her", "her"],
        Some(Sex::Male) => ["he", "his", "him"],
        None => ["it", "its", "it"],
    }
}

/// "haste herself".
pub fn power(power: &PowerDef, user: &MonsterDef) -> String {
    let [_, its, it] = pronouns(user);
    fill(
        &power.name,
        false,
        &[("its", its), ("itself", &format!("{it}self"))],
    )
}

/// "Depth 3 · The Border Cellars".
pub fn place(content: &Content, floor: FloorId) -> String {
    let name = capitalised(floor.scenery(content).name);
    match floor {
        FloorId::Town | FloorId::World(..) => name,
        FloorId::Dungeon(depth) => format!("Depth {depth} · {name}"),
        FloorId::Dream(depth) => format!("Depth {depth} · {}", content.rules.relics.dream.name),
    }
}

/// "animals", "the undead".
pub fn those_who_are(wanted: Trait) -> String {
    match wanted {
        Trait::Animal => "animals".into(),
        Trait::Demon => "demons".into(),
        Trait::WarmBlooded => "the warm-blooded".into(),
        _ => format!("the {}", spaced(&format!("{wanted:?}")).to_lowercase()),
    }
}

/// The looks that a multi-hued monster flickers through: one for each of its breaths.
pub fn hues(content: &Content, kind: &MonsterDef) -> Vec<Look> {
    let breaths = kind
        .powers
        .iter()
        .map(|&power| &content[power])
        .filter(|power| power.kind == PowerKind::Breath);
    let colours = breaths
        .filter_map(|breath| breath.ability.look)
        .filter(|_| kind.is(Trait::MultiHued));
    colours
        .map(|Look(_, colour)| Look(kind.look.0, colour))
        .collect()
}

/// "Wolf", "Lord Oskar, the burning shade".
pub fn full_title(foe: Foe) -> String {
    foe.identity
        .map_or_else(|| capitalised(&foe.known.kind.name), |it| it.title.clone())
}

pub fn look_of(kind: &MonsterDef, identity: Option<&Identity>) -> Look {
    Look(
        kind.look.0,
        identity.and_then(|it| it.colour).unwrap_or(kind.look.1),
    )
}

pub fn portrait(content: &Content, character: &Character) -> Look {
    *content[character.background].look.of(character.sex)
}

/// "a dagger", "12 arrows", "a flaming sword +2".
pub fn item(content: &Content, unidentified: &Unidentified, item: Item) -> String {
    let (kind, make) = (&content[item.kind], item.make.known());
    let (name, plural) = unidentified
        .of(item.kind, content)
        .map_or((&kind.name, &kind.plural), |(name, _)| (name, &None));
    let adjectives: String = match item.make.hidden {
        true => "untried ".into(),
        false => make
            .properties()
            .map(|it| content[it].name.clone() + " ")
            .collect(),
    };
    let described = adjectives.clone() + name;
    let called = match (item.count, plural) {
        _ if let Some(own) = artefact(content, make) => format!("the {name} {own}"),
        (1, _) if kind.unique && !unidentified.hides(item.kind) => format!("the {described}"),
        (1, _) => with_article(&described),
        (count, Some(plural)) => format!("{count} {adjectives}{plural}"),
        (count, None) => counted(count, &described),
    };
    match make.quality {
        0 => called,
        quality => format!("{called} +{quality}"),
    }
}

fn artefact(content: &Content, make: Make) -> Option<String> {
    let (rules, (start, end)) = (&content.rules.gear.artefacts, make.name?);
    let part = |parts: &[String], place: u8| parts.iter().cycle().nth(place.into()).cloned();
    Some(part(&rules.name_starts, start)? + &part(&rules.name_ends, end)?)
}

/// "north-east".
pub fn bearing(from: Cell, to: Cell) -> String {
    let way = from.direction_to(to).map(|way| spaced(&format!("{way:?}")));
    way.unwrap_or_default().to_lowercase().replace(' ', "-")
}
