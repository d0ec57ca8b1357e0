//! Cards for books and gods.

use super::{Card, listed};
use crate::{
    content::*,
    rules::books::{is_open_to, tome},
    view::Knowledge,
};

/// What there is to say of a book that is known for what it is.
pub fn book(knowledge: &Knowledge, kind: Id<ItemDef>, book: &Book) -> Vec<String> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let rules = &content.books;
    match book {
        Book::Spells {
            closed: Some(closure),
            ..
        } if !is_open_to(content, kind, me.character) => vec![format!(
            "closed to you without Spellcasting {} and {} {}, or the right god",
            rules.memorising.closed_spellcasting,
            closure.school.title(),
            rules.memorising.closed_school,
        )],
        Book::Spells { spells, .. } => spells
            .iter()
            .map(|&it| format!("{} {}", content[it].name, content[it].level))
            .collect(),
        Book::Manual(skill) => vec![
            format!(
                "pours all your unspent experience into {}, past the usual limit",
                skill.title()
            ),
            format!(
                "crumbles after {}",
                counted(rules.manual_readings, "reading")
            ),
        ],
        Book::Tome => {
            let mishaps = rules
                .tome
                .mishaps
                .iter()
                .map(|(omen, it)| format!("{}% {omen:?}", it.chance).to_lowercase());
            let power = tome::power(&rules.tome, me.stats.skills.get(Skill::Evocation));
            let spell = format!(
                "{}% a spell, at power {power}",
                tome::share_of_spells(&rules.tome)
            );
            [spell]
                .into_iter()
                .chain(mishaps)
                .chain([format!("loud, and costs {} stamina", rules.tome.stamina)])
                .collect()
        }
    }
}

pub fn god(content: &Content, id: Id<GodDef>) -> Card {
    let (god, rules) = (&content[id], &content.rules.piety);
    let conduct = god.conduct.iter().map(|(deed, piety)| {
        let deed = match deed {
            Conduct::Killing => "a kill",
            Conduct::KillingByWeave => "a kill outright by a weave",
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
