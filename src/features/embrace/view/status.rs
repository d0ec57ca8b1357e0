//! The lines that the Power puts in the sidebar.

use bevy::prelude::*;

use super::{chance_to_break, shield_points, source_reach, turns_to_stilling};
use crate::{
    content::{Sex, Standing, Tone, say, text},
    engine::view::{AddView, Knowledge, StatusLine},
    features::embrace::{
        components::{Schooling, Shielded, Taint, TaintStage, Wells},
        spark,
    },
};

pub fn plugin(app: &mut App) {
    app.add_status_lines(shield_line)
        .add_status_lines(stilling_line)
        .add_status_lines(sickness_line)
        .add_status_lines(block_line)
        .add_status_lines(taint_line)
        .add_status_lines(well_line);
}

fn shield_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let shield = knowledge.me.get::<Shielded>()?;
    let odds = chance_to_break(knowledge)
        .map(|chance| say!(knowledge, "embrace.breaks", chance))
        .unwrap_or_default();
    let frays = shield
        .knots
        .iter()
        .map(|knot| knot.rounds)
        .max()
        .map(|turns| say!(knowledge, "embrace.its_tied_points", turns))
        .unwrap_or_default();
    let about = say!(knowledge, "embrace.kill_or_stun", frays);
    Some(StatusLine::new(
        Tone::Danger,
        say!(
            knowledge,
            "embrace.shield",
            shield_points = shield_points(&knowledge.content, shield),
            odds
        ),
        about,
    ))
}

fn stilling_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let circle = knowledge.content.rules.shields.circle;
    let shield = knowledge
        .me
        .get::<Shielded>()
        .filter(|shield| shield.holders.len() as i32 >= circle)?;
    let title = match turns_to_stilling(knowledge, shield) {
        0 => text!(knowledge, "embrace.they_can_still").into(),
        turns => say!(knowledge, "embrace.they_can_still_you", turns),
    };
    Some(StatusLine::new(
        Tone::Danger,
        title,
        say!(knowledge, "embrace.it_takes_holders", circle),
    ))
}

fn sickness_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let (rules, schooling) = (
        &knowledge.content.rules.spark,
        *knowledge.me.own::<Schooling>(),
    );
    let left = spark::channelings_left(rules, schooling);
    match schooling.standing {
        Standing::Untrained => {
            let title = match (schooling.sickens_in, left) {
                (Some(turns), _) => say!(knowledge, "embrace.untrained_sick_in", turns, left),
                (None, 0) => say!(
                    knowledge,
                    "embrace.untrained_channeling_now",
                    deaths = rules.deaths
                ),
                (None, _) => say!(
                    knowledge,
                    "embrace.untrained_sicknesses_from",
                    sicknesses = left
                ),
            };
            let about = say!(knowledge, "embrace.each_time_you", deaths = rules.deaths);
            Some(StatusLine::new(
                if left <= 2 {
                    Tone::Danger
                } else {
                    Tone::Warning
                },
                title,
                about,
            ))
        }
        Standing::Enrolled => Some(StatusLine::new(
            Tone::Faint,
            text!(knowledge, "embrace.in_training"),
            text!(knowledge, "embrace.your_journal_says"),
        )),
        _ => None,
    }
}

fn block_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let rules = &knowledge.content.rules.source;
    source_reach(knowledge).filter(|reach| reach.blocked)?;
    let about = say!(
        knowledge,
        "embrace.only_of_your",
        past_block = rules.past_block,
        source = rules.name,
        turns = rules.block_lapses_after
    );
    Some(StatusLine::new(
        Tone::Warning,
        text!(knowledge, "embrace.blocked"),
        about,
    ))
}

fn taint_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let (rules, taint) = (&knowledge.content.rules.taint, *knowledge.me.own::<Taint>());
    let (tone, stage) = match taint.stage(rules) {
        _ if taint.0 == 0 => return None,
        TaintStage::Clean => (Tone::Faint, text!(knowledge, "embrace.faint")),
        TaintStage::Nausea => (Tone::Warning, text!(knowledge, "embrace.nausea")),
        TaintStage::Phantoms => (Tone::Warning, text!(knowledge, "embrace.phantoms")),
        TaintStage::Madness => (Tone::Danger, text!(knowledge, "embrace.madness")),
    };
    let about = say!(
        knowledge,
        "embrace.every_pools_of",
        pools = rules.pools_per_stage,
        per_stage = taint.0 % Taint::per_stage(rules) / Taint::POOL,
        half = knowledge.content.half(Sex::Male).name
    );
    Some(StatusLine::new(
        tone,
        say!(knowledge, "embrace.taint_stage", stage),
        about,
    ))
}

fn well_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let wells = knowledge.me.own::<Wells>();
    let store = knowledge.content[wells.open?].relic?.well;
    let about = text!(knowledge, "embrace.where_there_is");
    Some(StatusLine::new(
        Tone::Source,
        say!(
            knowledge,
            "embrace.well_mana_store",
            mana = wells.mana()?,
            most = store
        ),
        about,
    ))
}
