//! What the player is told of the gods, and of their own.

pub mod wording;

use bevy::prelude::*;

use super::worship;
use crate::{
    content::{Conduct, Content, Gift, GodDef, Id, Skill, Tone, say, text},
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
    Some(say!(
        knowledge,
        "gods.you_will_lose",
        god = knowledge.content[god].name,
        piety
    ))
}

/// For the features whose deeds a god may dislike.
pub fn piety_warning(knowledge: &Knowledge, deed: Conduct) -> Option<String> {
    let (content, character) = (&*knowledge.content, knowledge.me.character);
    let Faith { god, piety } = character.faith?;
    let loss = -worship::regard(content, character, deed);
    (loss > 0).then(|| {
        say!(
            content,
            "gods.will_take_of",
            god = content[god].name,
            loss,
            piety
        )
    })
}

fn faith_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let faith = knowledge.me.character.faith?;
    let card = god_card(&knowledge.content, faith.god);
    let title = say!(
        knowledge,
        "gods.name_piety_piety",
        name = card.title,
        piety = faith.piety
    );
    Some(StatusLine {
        tone: Tone::Good,
        card: Card { title, ..card },
    })
}

pub fn god_card(content: &Content, id: Id<GodDef>) -> Card {
    let (god, rules) = (&content[id], &content.rules.piety);
    let conduct = god.conduct.iter().map(|(deed, piety)| {
        let deed = match deed {
            Conduct::Killing => text!(content, "gods.kill"),
            Conduct::KillingByWeave => text!(content, "gods.kill_made_directly"),
            Conduct::Casting => text!(content, "gods.channeling"),
            Conduct::Memorising => text!(content, "gods.memorising_spell"),
            Conduct::Descending => text!(content, "gods.new_floor"),
        };
        say!(
            content,
            "gods.piety_for",
            piety = format!("{piety:+}"),
            deed
        )
    });
    let favour = |what: String| {
        say!(
            content,
            "gods.from_piety",
            favoured_from = rules.favoured_from,
            what
        )
    };
    let schools = |lead, schools: &[Skill]| {
        listed(lead, schools.iter().map(|it| it.title(content.language()))).map(favour)
    };
    let rites = content
        .talents
        .values()
        .filter_map(|talent| match talent.from {
            Gift::God { god, piety, cost } if god == id => Some(say!(
                content,
                "gods.from_piety_for",
                piety,
                talent = talent.name,
                cost
            )),
            _ => None,
        });
    let gifts = god.gifts.iter().map(|&(piety, gift)| {
        say!(
            content,
            "gods.at_piety_gives",
            piety,
            gift = content.language().one(&content[gift].name)
        )
    });
    let boons = [
        god.burns_books.map(|pay| {
            say!(
                content,
                "gods.burn_spellbook_piety",
                unread = pay.unread,
                read = pay.read
            )
        }),
        listed(
            text!(content, "gods.lets_you_read"),
            god.opens.iter().map(|&book| content[book].name.clone()),
        )
        .map(|line| line + "."),
        schools(text!(content, "gods.you_fail_less"), &god.eases),
        schools(text!(content, "gods.may_turn_aside"), &god.wards),
        god.forgets_for
            .map(|cost| favour(say!(content, "gods.forget_spell_for", cost))),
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
