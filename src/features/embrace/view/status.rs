//! The lines that the Power puts in the sidebar.

use bevy::prelude::*;

use super::{chance_to_break, shield_points, source_reach, turns_to_stilling};
use crate::{
    content::{Sex, Standing, Tone, counted},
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
        .map(|chance| format!(" · breaks {chance}"))
        .unwrap_or_default();
    let frays = shield
        .knots
        .iter()
        .map(|knot| knot.rounds)
        .max()
        .map(|turns| {
            format!(
                " Its tied points wear off within {}.",
                counted(turns, "turn")
            )
        })
        .unwrap_or_default();
    let about = format!(
        "Kill or stun a holder, or get out of their sight, and that point drops.{frays} A shield of thirteen points cannot be broken."
    );
    Some(StatusLine::new(
        Tone::Danger,
        format!("Shield: {}{odds}", shield_points(shield)),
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
        0 => "They can still you now".into(),
        turns => format!("They can still you in {}", counted(turns, "turn")),
    };
    Some(StatusLine::new(
        Tone::Danger,
        title,
        format!(
            "It takes {circle} holders. Stilling takes away your magic, and the cure restores only part of your mana."
        ),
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
                (Some(turns), _) => format!(
                    "Untrained · sick in {} · {left} more",
                    counted(turns, "turn")
                ),
                (None, 0) => format!("Untrained · channeling now kills {}%", rules.deaths),
                (None, _) => format!("Untrained · {} from the last", counted(left, "sickness")),
            };
            let about = format!(
                "Each time you channel, a sickness follows, and each comes sooner. When one comes at once it kills {}% of those \
                 who have it. In danger you may cast without meaning to. Joining a faction in the town holds it off, and training ends it.",
                rules.deaths,
            );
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
            "In training",
            "Your journal says what your faction asks before it completes your training.",
        )),
        _ => None,
    }
}

fn block_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let rules = &knowledge.content.rules.source;
    source_reach(knowledge).filter(|reach| reach.blocked)?;
    let about = format!(
        "Only {}% of your embraces get past the block, and you lose the {} after {} without a cast.",
        rules.past_block,
        rules.name,
        counted(rules.block_lapses_after, "turn")
    );
    Some(StatusLine::new(Tone::Warning, "Blocked", about))
}

fn taint_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let (rules, taint) = (&knowledge.content.rules.taint, *knowledge.me.own::<Taint>());
    let (tone, stage) = match taint.stage(rules) {
        _ if taint.0 == 0 => return None,
        TaintStage::Clean => (Tone::Faint, "faint"),
        TaintStage::Nausea => (Tone::Warning, "nausea"),
        TaintStage::Phantoms => (Tone::Warning, "phantoms"),
        TaintStage::Madness => (Tone::Danger, "madness"),
    };
    let about = format!(
        "Every {} of mana deepen it a stage, and you are {} into this one. Each new floor eases it a stage. It brings \
         nausea on seizing {}, then sounds and shapes that are not there, then spells that cast themselves while you hold it.",
        counted(rules.pools_per_stage, "pool"),
        taint.0 % Taint::per_stage(rules) / Taint::POOL,
        knowledge.content.half(Sex::Male).name
    );
    Some(StatusLine::new(tone, format!("Taint: {stage}"), about))
}

fn well_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let wells = knowledge.me.own::<Wells>();
    let store = knowledge.content[wells.open?].relic?.well;
    let about =
        "Where there is no magic you draw on this instead. It refills only outside such places.";
    Some(StatusLine::new(
        Tone::Source,
        format!("Well {} / {store}", wells.mana()?),
        about,
    ))
}
