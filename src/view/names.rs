//! What things are called, and what they look like.

use super::Foe;
use crate::{
    content::{Content, Hindrance, Look, MonsterDef, capitalised, spaced, with_article},
    grid::Cell,
    model::{Awareness, Character, Ghost, Item, Sense},
    rules::ghosts::realm_of,
};

/// "wolf", "ghost of Oskar".
pub fn bare(kind: &MonsterDef, ghost: Option<&Ghost>) -> String {
    ghost.map_or_else(
        || kind.name.clone(),
        |ghost| format!("ghost of {}", ghost.bones.name()),
    )
}

/// "a wolf", "the ghost of Oskar".
pub fn indefinite(kind: &MonsterDef, ghost: Option<&Ghost>) -> String {
    let name = bare(kind, ghost);
    if ghost.is_some() {
        format!("the {name}")
    } else {
        with_article(&name)
    }
}

/// "Wolf", "Lord Oskar, the burning shade".
pub fn full_title(content: &Content, foe: Foe) -> String {
    let Some(ghost) = foe.ghost else {
        return capitalised(&foe.kind.name);
    };
    let life = &ghost.bones.life;
    let epithet = realm_of(content, ghost)
        .map(|realm| format!("{} ", realm.epithet))
        .unwrap_or_default();
    format!(
        "{} {}, the {epithet}{}",
        content.ghosts.titles.of(life.sex),
        life.name,
        foe.kind.name
    )
}

/// A ghost takes the colour of its realm.
pub fn look_of(content: &Content, kind: &MonsterDef, ghost: Option<&Ghost>) -> Look {
    let realm = ghost.and_then(|ghost| realm_of(content, ghost));
    Look(kind.look.0, realm.map_or(kind.look.1, |realm| realm.colour))
}

pub fn portrait(content: &Content, character: &Character) -> Look {
    *content[character.background].look.of(character.sex)
}

/// "a dagger", "12 arrows".
pub fn item(content: &Content, item: Item) -> String {
    let kind = &content[item.kind];
    match (item.count, &kind.plural) {
        (1, _) => with_article(&kind.name),
        (count, Some(plural)) => format!("{count} {plural}"),
        (count, None) => format!("{count} {}s", kind.name),
    }
}

/// "north-east".
pub fn bearing(from: Cell, to: Cell) -> String {
    let way = from.direction_to(to).map(|way| spaced(&format!("{way:?}")));
    way.unwrap_or_default().to_lowercase().replace(' ', "-")
}

/// What is shown for a monster that is only partly perceived.
pub fn mark(sense: Sense) -> &'static str {
    match sense {
        Sense::Light => "A shape in the dark",
        Sense::Infravision => "Something warm",
        Sense::Hearing => "Something heard",
    }
}

/// The one word that says most about a foe. It matches the colour of its bar.
pub fn state_of_mind(foe: Foe) -> &'static str {
    match foe.awareness {
        Awareness::Asleep { .. } => "asleep",
        _ if foe.stats.is(Hindrance::Confused) => "confused",
        _ if foe.stats.is(Hindrance::Stunned) => "stunned",
        _ if foe.stats.is(Hindrance::Frightened) => "frightened",
        awareness => awareness.word(),
    }
}
