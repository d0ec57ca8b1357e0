//! What the player is told of the gods, and of their own.

pub mod wording;

use bevy::prelude::*;

use super::worship;
use crate::{
    content::{Conduct, Content, Gift, GodDef, Id, Skill, Tone, with_article},
    engine::{
        Action, Faith,
        view::{AddView, Card, Knowledge, StatusLine, listed},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_warning(conversion_warning)
        .add_status_lines(faith_line);
}

pub fn altar_underfoot(knowledge: &Knowledge) -> Option<Id<GodDef>> {
    worship::god_of(
        &knowledge.content,
        knowledge.floor.map.tile(knowledge.here())?,
    )
}

pub fn can_burn_books(knowledge: &Knowledge) -> bool {
    worship::burns_books(&knowledge.content, knowledge.me.character)
}

fn conversion_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Faith { god, piety } = knowledge
        .me
        .character
        .faith
        .filter(|_| action == Action::Pray)?;
    altar_underfoot(knowledge).filter(|&other| other != god)?;
    Some(format!(
        "You will lose {}, and your {piety} piety.",
        knowledge.content[god].name
    ))
}

/// For the features whose deeds a god may dislike.
pub fn piety_warning(knowledge: &Knowledge, deed: Conduct) -> Option<String> {
    let (content, character) = (&*knowledge.content, knowledge.me.character);
    let Faith { god, piety } = character.faith?;
    let loss = -worship::regard(content, character, deed);
    (loss > 0).then(|| {
        format!(
            "{} will take {loss} of your {piety} piety for this.",
            content[god].name
        )
    })
}

fn faith_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let faith = knowledge.me.character.faith?;
    let card = god_card(&knowledge.content, faith.god);
    let title = format!("{} · {} piety", card.title, faith.piety);
    Some(StatusLine {
        tone: Tone::Good,
        card: Card { title, ..card },
    })
}

pub fn god_card(content: &Content, id: Id<GodDef>) -> Card {
    let (god, rules) = (&content[id], &content.rules.piety);
    let conduct = god.conduct.iter().map(|(deed, piety)| {
        let deed = match deed {
            Conduct::Killing => "a kill",
            Conduct::KillingByWeave => "a kill made directly by a spell",
            Conduct::Casting => "channeling",
            Conduct::Memorising => "memorising a spell",
            Conduct::Descending => "a new floor",
        };
        format!("{piety:+} piety for {deed}")
    });
    let favour = |what: String| format!("From {} piety: {what}.", rules.favoured_from);
    let schools =
        |lead, schools: &[Skill]| listed(lead, schools.iter().map(|it| it.title())).map(favour);
    let rites = content
        .talents
        .values()
        .filter_map(|talent| match talent.from {
            Gift::God { god, piety, cost } if god == id => {
                Some(format!("From {piety} piety: {}, for {cost}.", talent.name))
            }
            _ => None,
        });
    let gifts = god.gifts.iter().map(|&(piety, gift)| {
        format!(
            "At {piety} piety: gives {}.",
            with_article(&content[gift].name)
        )
    });
    let boons = [
        god.burns_books.map(|pay| {
            format!(
                "Burn Spellbook: {} piety, or {} for one that you have read.",
                pay.unread, pay.read
            )
        }),
        listed(
            "Lets you read any",
            god.opens.iter().map(|&book| content[book].name.clone()),
        )
        .map(|line| line + "."),
        schools("you fail less at", &god.eases),
        schools("may turn aside miscasts of", &god.wards),
        god.forgets_for
            .map(|cost| favour(format!("Forget Spell, for {cost}"))),
    ];
    let card = Card::new(&god.name)
        .line(Tone::Faint, &god.description)
        .facts(Tone::Plain, conduct);
    boons
        .into_iter()
        .flatten()
        .chain(rites)
        .chain(gifts)
        .fold(card, |card, boon| card.line(Tone::Good, boon))
}
