//! What things are called, and what they look like.

use super::{Foe, template::fill};
use crate::{
    content::{
        Content, Hindrance, Look, MonsterDef, PowerDef, PowerKind, Sense, Sex, Trait, capitalised,
        counted, spaced, with_article,
    },
    grid::Cell,
    model::{Awareness, Character, Duty, FloorId, Ghost, Item, Unidentified},
    rules::ghosts::realm_of,
};

/// "wolf", "ghost of Oskar".
pub fn bare(kind: &MonsterDef, ghost: Option<&Ghost>) -> String {
    ghost.map_or_else(
        || kind.name.clone(),
        |ghost| format!("ghost of {}", ghost.bones.name()),
    )
}

/// "the wolf", or a unique's own name.
pub fn definite(kind: &MonsterDef, ghost: Option<&Ghost>) -> String {
    if kind.is(Trait::Unique) {
        kind.name.clone()
    } else {
        format!("the {}", bare(kind, ghost))
    }
}

/// "a wolf", "the ghost of Oskar".
pub fn indefinite(kind: &MonsterDef, ghost: Option<&Ghost>) -> String {
    if ghost.is_some() {
        definite(kind, ghost)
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
pub fn full_title(content: &Content, foe: Foe) -> String {
    let Some(ghost) = foe.ghost else {
        return capitalised(&foe.known.kind.name);
    };
    let life = &ghost.bones.life;
    let epithet = realm_of(content, ghost)
        .map(|realm| format!("{} ", realm.epithet))
        .unwrap_or_default();
    format!(
        "{} {}, the {epithet}{}",
        content.ghosts.titles.of(life.sex),
        life.name,
        foe.known.kind.name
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
pub fn item(content: &Content, guises: &Unidentified, item: Item) -> String {
    let kind = &content[item.kind];
    let (name, plural) = guises
        .of(item.kind, content)
        .map_or((&kind.name, &kind.plural), |(name, _)| (name, &None));
    match (item.count, plural) {
        (1, _) if kind.unique && !guises.hides(item.kind) => format!("the {name}"),
        (1, _) => with_article(name),
        (count, Some(plural)) => format!("{count} {plural}"),
        (count, None) => counted(count, name),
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
        Sense::Telepathy => "A mind",
        Sense::Spell | Sense::Device | Sense::Talent | Sense::Perception => "A presence",
        Sense::NatureLore => "An animal",
        Sense::HolyAlliance => "Something unholy",
        Sense::BloodDominion => "Something undead",
        Sense::Wizardry => "A caster",
        Sense::Bond => "A friend",
        Sense::Weave => "Whoever holds you",
    }
}

/// To follow "found by".
pub fn sense(sense: Sense) -> String {
    let name = spaced(&format!("{sense:?}"));
    match sense {
        Sense::Light | Sense::Infravision | Sense::Hearing | Sense::Telepathy => {
            name.to_lowercase()
        }
        Sense::Spell | Sense::Device | Sense::Talent => format!("your {}", name.to_lowercase()),
        Sense::Bond => "your bond".into(),
        Sense::Weave => "its weave".into(),
        _ => name,
    }
}

/// The one word that says most about a foe. It matches the colour of its bar.
pub fn state_of_mind(foe: Foe) -> &'static str {
    match foe.awareness {
        Awareness::Asleep { .. } => "asleep",
        _ if foe.is(Hindrance::Confused) => "confused",
        _ if foe.is(Hindrance::Stunned) => "stunned",
        _ if foe.is(Hindrance::Frightened) => "frightened",
        _ if foe.is(Hindrance::Paralysed) => "paralysed",
        awareness => foe.ally.map_or(awareness.word(), |ally| match ally.duty {
            _ if !ally.is_companion() => "friendly",
            Duty::Follow => "following",
            Duty::Hold => "holding",
            Duty::KeepBack => "keeping back",
            Duty::Attack(_) => "attacking",
        }),
    }
}
