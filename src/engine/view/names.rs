//! What things are called, and what they look like.

use bevy::prelude::*;

use super::Foe;
use crate::{
    content::{
        Article, Content, Look, MonsterDef, Name, Phrase, PowerDef, PowerKind, Road, Sex, Trait,
        capitalised, say, text,
    },
    engine::{Character, FloorId, Identity, Item, Make, Unidentified},
    grid::Cell,
};

/// "wolf", "ghost of Oskar".
pub fn bare(kind: &MonsterDef, identity: Option<&Identity>) -> String {
    identity.map_or(&kind.name, |it| &it.name).clone()
}

/// "the wolf", or a unique's own name.
pub fn definite(content: &Content, kind: &MonsterDef, identity: Option<&Identity>) -> Name {
    if kind.is(Trait::Unique) {
        (&bare(kind, identity)).into()
    } else {
        content.language().the(&bare(kind, identity))
    }
}

/// "a wolf", "the ghost of Oskar".
pub fn indefinite(content: &Content, kind: &MonsterDef, identity: Option<&Identity>) -> Name {
    if identity.is_some() {
        definite(content, kind, identity)
    } else {
        kind.one(content.language())
    }
}

/// "she", "her", as an object "her", and "herself".
pub fn pronouns(content: &Content, kind: &MonsterDef) -> [String; 4] {
    let forms = match kind.sex() {
        Some(Sex::Female) => [
            text!(content, "pronoun.she"),
            text!(content, "pronoun.her_own"),
            text!(content, "pronoun.her"),
            text!(content, "pronoun.herself"),
        ],
        Some(Sex::Male) => [
            text!(content, "pronoun.he"),
            text!(content, "pronoun.his"),
            text!(content, "pronoun.him"),
            text!(content, "pronoun.himself"),
        ],
        None => [
            text!(content, "pronoun.it"),
            text!(content, "pronoun.its"),
            text!(content, "pronoun.it_as_object"),
            text!(content, "pronoun.itself"),
        ],
    };
    // In some languages they go by the gender of its name.
    forms.map(|it| content.language().fill(it, false, &[("name", &kind.name)]))
}

/// "haste herself".
pub fn power(content: &Content, power: &PowerDef, user: &MonsterDef) -> String {
    let [_, its, _, itself] = pronouns(content, user);
    content
        .language()
        .fill(&power.name, false, &[("its", &its), ("itself", &itself)])
}

/// "Depth 3 · The Border Cellars".
pub fn place(content: &Content, road: &Road, floor: FloorId) -> String {
    let name = capitalised(floor.scenery(content, road).name);
    match floor {
        FloorId::Town | FloorId::World(..) => name,
        FloorId::Dungeon(depth) => say!(content, "names.depth_depth_name", depth, name),
        FloorId::Dream(depth) => say!(
            content,
            "names.depth_depth_dream",
            depth,
            dream = content.rules.relics.dream.name
        ),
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
pub fn item(content: &Content, unidentified: &Unidentified, item: Item) -> Name {
    let (kind, make) = (&content[item.kind], item.make.known());
    let (name, plural) = unidentified
        .of(item.kind, content)
        .map_or((&kind.name, &kind.plural), |(name, _)| (name, &None));
    let mut adjectives = match item.make.hidden {
        true => vec![text!(content, "names.untried").into()],
        false => make
            .properties()
            .map(|it| content[it].name.clone())
            .collect(),
    };
    let (article, mut tail) = match item.count {
        _ if let Some(own) = artefact(content, make) => {
            adjectives.clear();
            (Article::Definite, format!(" {own}"))
        }
        1 if kind.unique && !unidentified.hides(item.kind) => (Article::Definite, String::new()),
        1 => (Article::Indefinite, String::new()),
        _ => (Article::Counted, String::new()),
    };
    tail.extend((make.quality > 0).then(|| format!(" +{}", make.quality)));
    content.language().name(Phrase {
        article,
        count: item.count.to_string(),
        adjectives,
        noun: name.clone(),
        plural: plural.clone(),
        tail,
    })
}

fn artefact(content: &Content, make: Make) -> Option<String> {
    let (rules, (start, end)) = (&content.rules.gear.artefacts, make.name?);
    let part = |parts: &[String], place: u8| parts.iter().cycle().nth(place.into()).cloned();
    Some(part(&rules.name_starts, start)? + &part(&rules.name_ends, end)?)
}

/// "north-east".
pub fn bearing(content: &Content, from: Cell, to: Cell) -> String {
    from.direction_to(to)
        .map_or("", |way| content.language().label(way))
        .into()
}
