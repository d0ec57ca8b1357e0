//! What a form asks for, and what it would risk.

use bevy::prelude::*;
use itertools::Itertools;

use super::rules::{Stance, overreach_risk};
use crate::{
    content::{Line, Opening, TalentDef, Tone, WeaponUse},
    engine::{
        Action, Chance, EventKind, Refusal, Stage, loaded_launcher,
        view::{
            AddReporter, AddView, Audience, Cue, EventNames, Knowledge, Telling, Witness,
            event_names,
        },
    },
    features::awareness::view::awareness_of,
};

pub fn plugin(app: &mut App) {
    app.add_hurdle(Stage::Check, opening_hurdle)
        .add_reporter(Audience::Player, tell)
        .add_reporter(Audience::Player, pick_cue);
}

fn opening_hurdle(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    let Action::UseTalent(talent, aim) = action else {
        return Ok(Chance::CERTAIN);
    };
    let talent = &knowledge.content[talent];
    if let Some(WeaponUse::Shot(_)) = talent.ability.uses {
        loaded_launcher(
            &knowledge.content,
            knowledge.me.pack,
            knowledge.me.equipment,
        )?;
    }
    let contacts = (!talent.needs.is_empty()).then(|| knowledge.creatures.contacts());
    let foes = contacts.into_iter().flatten().filter_map(|it| it.foe);
    let stance = Stance {
        content: &knowledge.content,
        map: &knowledge.floor.map,
        stats: knowledge.me.stats,
        stamina: *knowledge.me.stamina,
        here: knowledge.here(),
        is_lit: knowledge.floor.stands_in_light(),
        foes: foes.map(|it| (it.cell, awareness_of(it))).collect(),
    };
    stance.allows(talent, aim).map(|()| Chance::CERTAIN)
}

pub fn risk_of_form(knowledge: &Knowledge, talent: &TalentDef) -> Chance {
    overreach_risk(
        &knowledge.content.rules.forms,
        talent,
        *knowledge.me.stamina,
    )
}

/// "12% overreach", unless it is safe.
pub fn risk_words(knowledge: &Knowledge, talent: &TalentDef) -> Option<String> {
    let risk = risk_of_form(knowledge, talent);
    risk.is_possible().then(|| format!("{risk} overreach"))
}

/// "10 stamina", "needs a blade or a spear", "needs a wall beside you".
pub fn terms(talent: &TalentDef) -> impl Iterator<Item = String> {
    let weapons = talent.weapons.iter().map(|it| it.one()).join(" or ");
    let openings = talent.needs.iter().map(|&opening| match opening {
        Opening::Gap(steps) => format!("a target {steps} or more steps off"),
        Opening::WallBehindTarget => "a wall behind the target".into(),
        Opening::UnawareTarget => "a target who has not noticed you".into(),
        Opening::WallBeside => "a wall beside you".into(),
        Opening::FoesBeside(1) => "a foe beside you".into(),
        Opening::FoesBeside(least) => format!("{least} or more foes beside you"),
        Opening::NoFoeBeside => "no foe beside you".into(),
        Opening::Darkness => "no light on you".into(),
    });
    let needs = [weapons]
        .into_iter()
        .filter(|it| !it.is_empty())
        .chain(openings);
    let cost = (talent.stamina > 0).then(|| format!("{} stamina", talent.stamina));
    cost.into_iter()
        .chain(needs.map(|it| format!("needs {it}")))
}

fn tell(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    matches!(kind, EventKind::Overreached).then(|| Telling::new(Line("Overreached"), subject))
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    matches!(kind, EventKind::Overreached)
        .then(|| Cue::caption(witness.cell(subject), "overreached", Tone::Danger))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Overreached => "form.overreached",
    }
    monster {}
};
