//! What a form asks for, and what it would risk.

use bevy::prelude::*;

use super::rules::{Stance, overreach_risk};
use crate::{
    content::{Content, Line, Opening, TalentDef, Tone, WeaponUse, say, text},
    engine::{
        Action, Chance, EventKind, Refusal, Stage, loaded_launcher,
        view::{
            AddReporter, AddView, Audience, Cue, EventNames, Knowledge, Telling, Witness,
            event_names, one_of,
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
    risk.is_possible()
        .then(|| say!(knowledge, "forms.overreach", risk))
}

/// "10 stamina", "needs a blade or a spear", "needs a wall beside you".
pub fn terms(content: &Content, talent: &TalentDef) -> impl Iterator<Item = String> {
    let weapons = one_of(
        content,
        talent.weapons.iter().map(|it| it.one(content.language())),
    );
    let openings = talent.needs.iter().map(|&opening| match opening {
        Opening::Gap(steps) => say!(content, "forms.target_or_more", steps),
        Opening::WallBehindTarget => text!(content, "forms.wall_behind_target").into(),
        Opening::UnawareTarget => text!(content, "forms.target_who_has").into(),
        Opening::WallBeside => text!(content, "forms.wall_beside_you").into(),
        Opening::FoesBeside(1) => text!(content, "forms.foe_beside_you").into(),
        Opening::FoesBeside(least) => say!(content, "forms.or_more_foes", least),
        Opening::NoFoeBeside => text!(content, "forms.no_foe_beside").into(),
        Opening::Darkness => text!(content, "forms.no_light_on").into(),
    });
    let needs = weapons.into_iter().chain(openings);
    let cost =
        (talent.stamina > 0).then(|| say!(content, "forms.stamina", stamina = talent.stamina));
    cost.into_iter()
        .chain(needs.map(|it| say!(content, "forms.needs_value", value = it)))
}

fn tell(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    matches!(kind, EventKind::Overreached).then(|| Telling::new(Line("Overreached"), subject))
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    matches!(kind, EventKind::Overreached).then(|| {
        Cue::caption(
            witness.cell(subject),
            text!(witness, "forms.overreached"),
            Tone::Danger,
        )
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Overreached => "form.overreached",
    }
    monster {}
};
