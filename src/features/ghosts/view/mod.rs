//! What can be told of a ghost.

mod speech;
pub mod wording;

use bevy::prelude::*;
use itertools::Itertools;

use super::{components::Ghost, form};
use crate::{
    content::{Content, FirstMove, Life, Look, capitalised},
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
        return Some(format!(
            "It killed {}. Slay it while their ghost still walks, and they are avenged.",
            killer.victim
        ));
    }
    let ghost = foe.get::<Ghost>()?;
    let bones = &ghost.bones;
    let (life, slayers) = (&bones.life, bones.slain_by.join(", then "));
    let sentences = [
        Some(format!(
            "Once a level {} {}, slain by {}.",
            life.level, content[life.species].name, life.killer
        )),
        bones
            .is_hero(content)
            .then(|| "A hero of legend, not one of your past characters.".into()),
        (!slayers.is_empty())
            .then(|| format!("Since slain by {slayers}, and back again stronger.")),
        habits_in_life(content, life),
        listed(
            "It has",
            form::belongings(content, ghost)
                .map(|it| names::item(content, &knowledge.unidentified, it)),
        )
        .map(|it| it + "."),
        listed(
            "Its knacks:",
            form::knacks(content, ghost).map(|it| content[it].name.clone()),
        )
        .map(|it| it + "."),
        foe.get::<Dormant>().map(|_| {
            "It will not stir unless it is attacked or hurt, or you open its grave.".into()
        }),
    ];
    Some(sentences.into_iter().flatten().join(" "))
}

/// "Opens with Shock · favours Shock, Gale · draws deep 20% of the time."
fn habits_in_life(content: &Content, life: &Life) -> Option<String> {
    let opening = life.opening.map(|it| {
        format!(
            "opens with {}",
            match it {
                FirstMove::Strike => "a charge",
                FirstMove::Shoot => "a shot",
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
        listed("favours", favourites),
        life.daring
            .filter(|&it| it > 0)
            .map(|it| format!("draws deep {it}% of the time")),
        life.companion
            .map(|it| format!("travels with {}", content[it].one())),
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
        format!(
            "{}, will haunt a grave on depth {}. {habits}",
            identity.title, bones.life.depth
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
    Some(format!(
        "If you open the grave, {} will rise to fight.",
        sleeper.name()
    ))
}
