//! What a faction asks, and the character's place in it.

pub mod wording;

use bevy::prelude::*;

use super::{
    components::Membership,
    rules::{share_of_magic, turns_to_report},
};
use crate::{
    content::{Content, FactionDef, Id, Standing, TheWeak, Tone, say, text},
    engine::{
        Item,
        view::{AddView, Card, Knowledge, StatusLine, listed, names},
    },
    features::embrace::components::Schooling,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin).add_status_lines(duty_line);
}

/// `None` once there is no test to take.
pub fn faction_test(knowledge: &Knowledge, id: Id<FactionDef>) -> Option<String> {
    let faction = &knowledge.content[id];
    let otherwise = match &faction.the_weak {
        TheWeak::LetGo => text!(knowledge, "factions.are_dismissed_and").into(),
        TheWeak::Kept(title) => say!(
            knowledge,
            "factions.are_kept_as",
            name = knowledge.language().one(title)
        ),
        TheWeak::SentBack => text!(knowledge, "factions.may_try_again").to_owned(),
    };
    matches!(
        knowledge.me.own::<Schooling>().standing,
        Standing::Outsider | Standing::Untrained | Standing::Wilder | Standing::Enrolled
    )
    .then(|| {
        say!(
            knowledge,
            "factions.test_asks_that",
            test = faction.test,
            share_of_magic = share_of_magic(&knowledge.me.character.skills),
            otherwise
        )
    })
}

/// What a faction asks of its members.
pub fn faction_terms(content: &Content, faction: &FactionDef) -> String {
    let terms = [
        (faction.tithe > 0).then(|| say!(content, "factions.it_takes_of", tithe = faction.tithe)),
        (faction.reports_within > 0).then(|| {
            say!(
                content,
                "factions.stay_out_of",
                turns = faction.reports_within
            )
        }),
        faction
            .claims_objects()
            .then(|| text!(content, "factions.it_claims_every").into()),
    ];
    Vec::from_iter(terms.into_iter().flatten()).join(" ")
}

/// The character's place in their faction.
pub fn membership_card(knowledge: &Knowledge) -> Option<Card> {
    let (content, member) = (&*knowledge.content, knowledge.me.get::<Membership>()?);
    let faction = &content[member.faction];
    let title = match (&faction.the_weak, knowledge.me.own::<Schooling>().standing) {
        (TheWeak::Kept(title), Standing::Retained) => title,
        _ => {
            &faction
                .ranks
                .get(member.rank)
                .or(faction.ranks.last())?
                .title
        }
    };
    let due = turns_to_report(content, member, &knowledge.clock)
        .map(|turns| say!(content, "factions.you_have_turns", turns));
    let owed = member.owed.iter().map(|(&kind, &count)| {
        names::item(content, &knowledge.unidentified, Item::plain(kind, count))
    });
    Some(
        Card::new(say!(
            content,
            "factions.name_of_faction",
            name = title,
            faction = faction.name
        ))
        .line(Tone::Plain, faction_terms(content, faction))
        .line(Tone::Warning, due.unwrap_or_default())
        .facts(
            Tone::Warning,
            listed(text!(content, "factions.you_owe_it"), owed),
        )
        .line(
            Tone::Source,
            faction_test(knowledge, member.faction).unwrap_or_default(),
        ),
    )
}

/// What a faction is about to hold against the character, or does already.
fn duty_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let content = &*knowledge.content;
    if let Some(&faction) = knowledge.me.journal.outlawed_by.first() {
        return Some(StatusLine::new(
            Tone::Danger,
            text!(content, "factions.outlawed"),
            say!(
                content,
                "factions.some_wanderers_are",
                faction = content[faction].name
            ),
        ));
    }
    let turns = turns_to_report(content, knowledge.me.get::<Membership>()?, &knowledge.clock)
        .filter(|&turns| turns <= content.campaign.time.warns_within as u64)?;
    Some(StatusLine::new(
        Tone::Warning,
        say!(content, "factions.report_within_turns", turns),
        text!(content, "factions.show_yourself_in"),
    ))
}
