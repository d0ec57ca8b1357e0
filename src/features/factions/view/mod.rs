//! What a faction asks, and the character's place in it.

pub mod wording;

use bevy::prelude::*;

use super::{
    components::Membership,
    rules::{share_of_magic, turns_to_report},
};
use crate::{
    content::{FactionDef, Id, Standing, TheWeak, Tone, capitalised, counted, with_article},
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
        TheWeak::LetGo => "are dismissed, and never gain a rank or its spells".into(),
        TheWeak::Kept(title) => format!("are kept as {}, and never rise", with_article(title)),
        TheWeak::SentBack => "may try again".to_owned(),
    };
    matches!(knowledge.me.own::<Schooling>().standing, Standing::Outsider | Standing::Untrained | Standing::Wilder | Standing::Enrolled).then(|| {
        format!(
            "The test asks that {}% of your magic, fighting and stealth skills be magic, and you have {}%. Those who fail {otherwise}.",
            faction.test,
            share_of_magic(&knowledge.me.character.skills)
        )
    })
}

/// What a faction asks of its members.
pub fn faction_terms(faction: &FactionDef) -> String {
    let terms = [
        (faction.tithe > 0).then(|| format!("It takes {}% of the gold that you find.", faction.tithe)),
        (faction.reports_within > 0).then(|| format!("Stay out of the town for {}, and it outlaws and hunts you.", counted(faction.reports_within, "turn"))),
        faction.claims_objects().then(|| "It claims every object of power, and does nothing for you until yours are handed in or paid for.".into()),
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
        .map(|turns| format!("You have {} left.", counted(turns, "turn")));
    let owed = member.owed.iter().map(|(&kind, &count)| {
        names::item(content, &knowledge.unidentified, Item::plain(kind, count))
    });
    Some(
        Card::new(format!("{} of {}", capitalised(title), faction.name))
            .line(Tone::Plain, faction_terms(faction))
            .line(Tone::Warning, due.unwrap_or_default())
            .facts(Tone::Warning, listed("you owe it", owed))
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
            "Outlawed",
            format!(
                "Some wanderers are hunters sent by {}. Its hall in the town takes a fine.",
                content[faction].name
            ),
        ));
    }
    let turns = turns_to_report(content, knowledge.me.get::<Membership>()?, &knowledge.clock)
        .filter(|&turns| turns <= content.campaign.time.warns_within as u64)?;
    Some(StatusLine::new(
        Tone::Warning,
        format!("Report within {}", counted(turns, "turn")),
        "Show yourself in the town, or your faction outlaws you.",
    ))
}
