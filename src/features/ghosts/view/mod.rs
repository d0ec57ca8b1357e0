//! What can be told of a ghost.

mod speech;
pub mod wording;

use bevy::prelude::*;
use itertools::Itertools;

use super::{components::Ghost, form};
use crate::{
    content::{Content, FirstMove, Life, Look, capitalised, say, text},
    engine::{
        Action, Bones,
        view::{AddView, Foe, Knowledge, Visible, listed, names},
    },
    features::{awareness::components::Dormant, ghosts::components::GhostsKiller},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((wording::plugin, speech::plugin))
        .add_warning(grave_warning);
}

impl Visible for Ghost {}
impl Visible for GhostsKiller {}

/// For the card of a ghost, or of its killer.
pub fn past_life(knowledge: &Knowledge, foe: Foe) -> Option<String> {
    let content = &*knowledge.content;
    if let Some(killer) = foe.get::<GhostsKiller>() {
        return Some(say!(
            content,
            "ghosts.it_killed_slay",
            victim = killer.victim
        ));
    }
    let ghost = foe.get::<Ghost>()?;
    let bones = &ghost.bones;
    let (life, slayers) = (
        &bones.life,
        bones.slain_by.join(text!(content, "ghosts.then")),
    );
    let sentences = [
        Some(say!(
            content,
            "ghosts.once_level_slain",
            level = life.level,
            species = content[life.species].name,
            killer = life.killer_in_words(content.language())
        )),
        bones
            .is_hero(content)
            .then(|| text!(content, "ghosts.hero_of_legend").into()),
        (!slayers.is_empty()).then(|| say!(content, "ghosts.since_slain_by", slayers)),
        habits_in_life(content, life),
        listed(
            text!(content, "ghosts.it_has"),
            form::belongings(content, ghost)
                .map(|it| names::item(content, &knowledge.unidentified, it)),
        )
        .map(|it| it + "."),
        listed(
            text!(content, "ghosts.its_knacks"),
            form::knacks(content, ghost).map(|it| content[it].name.clone()),
        )
        .map(|it| it + "."),
        foe.get::<Dormant>()
            .map(|_| text!(content, "ghosts.it_will_not").into()),
    ];
    Some(sentences.into_iter().flatten().join(" "))
}

/// "Opens with Shock · favours Shock, Gale · draws deep 20% of the time."
fn habits_in_life(content: &Content, life: &Life) -> Option<String> {
    let opening = life.opening.map(|it| {
        say!(
            content,
            "ghosts.opens_with",
            detail = match it {
                FirstMove::Strike => text!(content, "ghosts.charge"),
                FirstMove::Shoot => text!(content, "ghosts.shot"),
                FirstMove::Cast(spell) => &content[spell].name,
                FirstMove::Talent(talent) => &content[talent].name,
            }
        )
    });
    let favourites = life
        .favourites
        .iter()
        .map(|&it| content[it].name.clone())
        .chain(life.talents.iter().map(|&it| content[it].name.clone()));
    let habits = [
        opening,
        listed(text!(content, "ghosts.favours"), favourites),
        life.daring
            .filter(|&it| it > 0)
            .map(|it| say!(content, "ghosts.draws_deep_of", value = it)),
        life.companion.map(|it| {
            say!(
                content,
                "ghosts.travels_with",
                name = content[it].one(content.language())
            )
        }),
    ];
    habits
        .into_iter()
        .flatten()
        .reduce(|all, next| format!("{all} · {next}"))
        .map(|it| format!("{}.", capitalised(&it)))
}

/// The look of the ghost that new bones will make, and what to expect of it.
pub fn ghost_to_come(content: &Content, bones: &Bones) -> (Look, String) {
    let ghost = Ghost::new(content, bones.clone(), bones.life.depth);
    let body = &content[ghost.form(content).body];
    let identity = ghost.identity(content, body);
    let habits = habits_in_life(content, &bones.life).unwrap_or_default();
    (
        names::look_of(body, Some(&identity)),
        say!(
            content,
            "ghosts.will_haunt_grave",
            ghost = identity.title,
            depth = bones.life.depth,
            habits
        )
        .trim_end()
        .into(),
    )
}

/// A grave's ghost stands beside it, so whoever can reach the one can see the other.
fn grave_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (Action::Move(way) | Action::Operate(way, _)) = action else {
        return None;
    };
    (knowledge.floor.map.tile(knowledge.here() + way)? == knowledge.content.ghosts.grave)
        .then_some(())?;
    let sleeper = knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter_map(|it| it.foe)
        .find(|it| it.get::<Dormant>().is_some() && it.get::<Ghost>().is_some())?;
    Some(say!(
        knowledge,
        "ghosts.if_you_open",
        sleeper = sleeper.name()
    ))
}
