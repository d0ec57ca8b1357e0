//! What bears on the character besides statuses: shields, the taint, oaths, faith, work in hand.

use super::{
    Knowledge,
    describe::{self, Card},
    names,
    source::shield_points,
};
use crate::{
    content::{Sex, Standing, Tone, capitalised, counted},
    model::*,
    rules::{embrace::spark, factions::turns_to_report},
};

/// A card for each that applies just now. Its title says it in a few words.
pub fn afflictions(knowledge: &Knowledge) -> Vec<(Tone, Card)> {
    let all = [
        shield, stilling, sickness, block, taint, well, collar, weaving, dream, faith, duty,
        memorising, stored, amnesia,
    ];
    let oaths = knowledge
        .me
        .character
        .oaths
        .iter()
        .map(|&oath| (Tone::Source, describe::oath(&knowledge.content, oath)));
    all.into_iter()
        .filter_map(|affliction| affliction(knowledge))
        .chain(oaths)
        .collect()
}

fn note(tone: Tone, title: impl Into<String>, about: impl Into<String>) -> Option<(Tone, Card)> {
    Some((tone, Card::new(title).line(Tone::Plain, about)))
}

fn shield(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let shield = knowledge.me.shielded?;
    let odds = knowledge
        .chance_to_break()
        .map(|chance| format!(" · breaks {chance}"))
        .unwrap_or_default();
    let frays = shield
        .knots
        .iter()
        .map(|knot| knot.rounds)
        .max()
        .map(|turns| format!(" What is tied frays within {}.", counted(turns, "turn")))
        .unwrap_or_default();
    let about = format!(
        "Kill or stun a holder, or get out of their sight, and that point drops.{frays} Thirteen cannot be broken."
    );
    note(
        Tone::Danger,
        format!("Shield: {}{odds}", shield_points(shield)),
        about,
    )
}

fn stilling(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let circle = knowledge.content.rules.shields.circle;
    let shield = knowledge
        .me
        .shielded
        .filter(|shield| shield.holders.len() as i32 >= circle)?;
    let title = match knowledge.turns_to_stilling(shield) {
        0 => "They can still you now".into(),
        turns => format!("They can still you in {}", counted(turns, "turn")),
    };
    note(
        Tone::Danger,
        title,
        format!("It takes {circle} holders. Only a master healer cures it, and never wholly."),
    )
}

fn sickness(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let (rules, schooling) = (&knowledge.content.rules.spark, *knowledge.me.schooling);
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
                 who have it. In danger you may channel unbidden. Joining a faction in the town holds it off, and training ends it.",
                rules.deaths,
            );
            note(
                if left <= 2 {
                    Tone::Danger
                } else {
                    Tone::Warning
                },
                title,
                about,
            )
        }
        Standing::Enrolled => note(
            Tone::Faint,
            "In training",
            "Your journal says what your faction asks before it completes your training.",
        ),
        _ => None,
    }
}

fn block(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let rules = &knowledge.content.rules.source;
    knowledge.reach().filter(|reach| reach.blocked)?;
    let about = format!(
        "Only {}% of your attempts go on, and you lose the {} after {} without a cast.",
        rules.past_block,
        rules.name,
        counted(rules.block_lapses_after, "turn")
    );
    note(Tone::Warning, "Blocked", about)
}

fn taint(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let (rules, taint) = (&knowledge.content.rules.taint, *knowledge.me.taint);
    let (tone, stage) = match taint.stage(rules) {
        _ if taint.0 == 0 => return None,
        TaintStage::Clean => (Tone::Faint, "faint"),
        TaintStage::Nausea => (Tone::Warning, "nausea"),
        TaintStage::Phantoms => (Tone::Warning, "phantoms"),
        TaintStage::Madness => (Tone::Danger, "madness"),
    };
    let about = format!(
        "Every {} of mana deepen it a stage, and you are {} into this one. Each new floor eases it a stage. It brings \
         nausea on seizing {}, then sounds and shapes that are not there, then weaves that loose themselves while you hold it.",
        counted(rules.pools_per_stage, "pool"),
        taint.0 % Taint::per_stage(rules) / Taint::POOL,
        knowledge.content.half(Sex::Male).name
    );
    note(tone, format!("Taint: {stage}"), about)
}

fn well(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let wells = knowledge.me.wells;
    let store = knowledge.content[wells.open?].relic?.well;
    let about =
        "Where there is no magic you draw on this instead. It refills only outside such places.";
    note(
        Tone::Source,
        format!("Well {} / {store}", wells.mana()?),
        about,
    )
}

fn collar(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let by = knowledge.me.collared?.by;
    let contacts = knowledge.contacts();
    let holder = contacts
        .iter()
        .filter_map(|contact| contact.foe)
        .find(|foe| foe.uid == by);
    let about = format!(
        "{} holds the leash. Stray more than {} or harm its holder, and you suffer. It comes off if the holder is slain or stunned, or you get well away.",
        capitalised(&holder.map_or("someone".into(), |foe| names::definite(
            foe.known.kind,
            foe.ghost
        ))),
        counted(knowledge.content.rules.relics.leash_length, "cell")
    );
    note(Tone::Danger, "Leashed", about)
}

fn weaving(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let (done, needed) = (
        knowledge.me.weaving?.turns,
        knowledge.content.rules.travelling.turns,
    );
    note(
        Tone::Source,
        format!("Gateway {done} / {needed}"),
        "A wound, or doing anything else, starts it over.",
    )
}

fn dream(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let left = knowledge
        .me
        .dreaming?
        .ends_on_round
        .saturating_sub(knowledge.clock.round);
    note(
        Tone::Ghostly,
        format!("Dreaming · {}", counted(left, "turn")),
        "What you see of the floor you will remember, and your wounds are real.",
    )
}

fn faith(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let faith = knowledge.me.character.faith?;
    let card = describe::god(&knowledge.content, faith.god);
    Some((
        Tone::Good,
        Card {
            title: format!("{} · {} piety", card.title, faith.piety),
            ..card
        },
    ))
}

/// What a faction is about to hold against the character, or does already.
fn duty(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let content = &*knowledge.content;
    if let Some(&faction) = knowledge.me.journal.outlawed_by.first() {
        return note(
            Tone::Danger,
            "Outlawed",
            format!(
                "Some wanderers are hunters sent by {}. Its hall in the town takes a fine.",
                content[faction].name
            ),
        );
    }
    let turns = turns_to_report(content, knowledge.me.membership?, &knowledge.clock)
        .filter(|&turns| turns <= content.campaign.time.warns_within as u64)?;
    note(
        Tone::Warning,
        format!("Report within {}", counted(turns, "turn")),
        "Show yourself in the town, or your faction outlaws you.",
    )
}

fn memorising(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    let Memorising { spell, turns } = *knowledge.me.memorising?;
    note(
        Tone::Source,
        format!("Memorising {turns} / {}", knowledge.content[spell].level),
        "An attack, or doing anything else, starts it over.",
    )
}

fn stored(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    note(
        Tone::Source,
        format!(
            "{} stored",
            knowledge.content[knowledge.me.library.stored?].name
        ),
        "Loose it from your talents, for no mana and in no time.",
    )
}

fn amnesia(knowledge: &Knowledge) -> Option<(Tone, Card)> {
    knowledge.me.library.may_forget.then_some(())?;
    note(
        Tone::Source,
        "Ready to forget",
        "Choose the spell from the end of your list of spells.",
    )
}
