//! What asking something of the townsfolk would mean.

use bevy::prelude::*;

use crate::{
    content::{FactionDef, Id, ItemDef, Line, Service, Tone, capitalised},
    engine::{
        Chance, Item, QuestStage, Request, Unidentified,
        view::{Card, Knowledge, listed, names},
    },
    features::{
        combat::wounds::healing_limit,
        embrace::components::{Calling, Schooling},
        factions::{
            rules::capacity_ceiling,
            view::{faction_terms, faction_test},
        },
        gear::view::{property_line, quality_gains},
        items::view::{item_card, known_item_card},
        story::view::{describe_boons, quest_card},
        town::{
            guarded_books::robbery_chance,
            townsfolk::{Resident, Townsfolk},
        },
    },
};

const BY_SEX: &str = "Only a healer of the other sex heals fully.";

pub fn request_card(
    knowledge: &Knowledge,
    townsfolk: &Townsfolk,
    resident: Resident,
    request: Request,
) -> Card {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let heals_to = healing_limit(&content.rules.healing, resident.kind.sex(), me.stats.sex);
    let plain = |title: &str, about: String| Card::new(title).line(Tone::Plain, about);
    match (request, &resident.kind.serves) {
        (Request::Quest(quest), _) => {
            let lead = match me.journal.quests.get(&quest) {
                None => "Take up",
                Some(QuestStage::Ready) => "Report",
                Some(_) => "Underway",
            };
            let card = quest_card(knowledge, quest);
            Card {
                title: format!("{lead}: {}", card.title),
                ..card
            }
        }
        (Request::Say(topic), _) => plain(
            &format!("“{}”", content[topic].ask),
            describe_boons(content, &content[topic].does),
        ),
        (Request::Buy(index), _) => resident
            .wares
            .get(index)
            .map_or_else(Card::default, |ware| {
                if ware.was_sold {
                    let card = item_card(knowledge, ware.lot);
                    return Card {
                        title: format!("Buy back: {}", card.title),
                        ..card
                    };
                }
                known_item_card(
                    knowledge,
                    if ware.is_trinket {
                        Item::one(content.campaign.gold.trinket)
                    } else {
                        ware.lot
                    },
                )
            }),
        (Request::Sell(_) | Request::SellStack(_), _) => townsfolk
            .for_sale(request)
            .map_or_else(Card::default, |it| item_card(knowledge, it.1)),
        (_, Some(Service::Smith)) => of_a_smith(knowledge, townsfolk, request).unwrap_or_default(),
        (_, &Some(Service::Trainer(faction))) => {
            of_a_faction(knowledge, townsfolk, faction, request)
        }
        (Request::Heal, _) => plain(
            "Be healed",
            format!(
                "Brings you to {heals_to}% of your health and ends what ails you, and tends your companions. {BY_SEX}"
            ),
        ),
        (Request::CureBurnout, _) => plain(
            "Be cured of burnout or stilling",
            format!(
                "It takes {}. You would keep {}% of your maximum mana, for good. It cures your companions too. {BY_SEX}",
                content[content.rules.burnout.remedy].name,
                townsfolk.kept_after_cure(resident.kind)
            ),
        ),
        (Request::EaseStrain, _) => plain(
            "Have a strain healed",
            "Only a healer of the other sex can do it. Reaching a new floor does it for nothing."
                .into(),
        ),
        (Request::Hire, _) => {
            let heals = resident
                .kind
                .channels
                .as_ref()
                .map(|_| format!(" Can heal you to {heals_to}%."))
                .unwrap_or_default();
            plain(
                "Hire",
                format!(
                    "Follows you down, and keeps pace with your level.{heals} With one companion you earn {}% of the experience that you would alone, and make more noise.",
                    content.rules.companions.after_shares(100, 1)
                ),
            )
        }
        _ => Card::default(),
    }
}

fn of_a_smith(knowledge: &Knowledge, townsfolk: &Townsfolk, request: Request) -> Option<Card> {
    let content = &*knowledge.content;
    let name = |item| names::item(content, &knowledge.unidentified, item);
    Some(match request {
        Request::Improve(slot) => Card::new(format!(
            "Improve {}",
            name(*knowledge.me.equipment.slots.get(&slot)?)
        ))
        .facts(Tone::Good, quality_gains(content, slot, 1))
        .line(
            Tone::Plain,
            format!(
                "It gains a point of quality, up to {}. Each point costs more than the last.",
                content.rules.gear.best_quality
            ),
        ),
        Request::MoveProperty(index, place) => {
            let transfer = townsfolk.transfer(index, place)?;
            Card::new(format!(
                "Make your {} {}",
                content[transfer.onto.kind].name, content[transfer.property].name
            ))
            .line(Tone::Source, property_line(knowledge, transfer.property))
            .line(
                Tone::Danger,
                format!("This destroys {}.", name(transfer.from)),
            )
        }
        _ => Card::new("Identify my untried gear").line(
            Tone::Plain,
            "Learn the quality and properties of everything in your pack, with no risk.",
        ),
    })
}

fn of_a_faction(
    knowledge: &Knowledge,
    townsfolk: &Townsfolk,
    id: Id<FactionDef>,
    request: Request,
) -> Card {
    let content = &*knowledge.content;
    let faction = &content[id];
    let book = |kind| names::item(content, &Unidentified::default(), Item::one(kind));
    let (title, about) = match request {
        Request::Join => return joining(knowledge, id),
        Request::Learn => {
            let due = listed(
                "Your rank earns you",
                townsfolk.books_due(id).into_iter().map(book),
            );
            (
                "Ask for books".into(),
                due.unwrap_or_else(|| "There is nothing new for you at this rank".into()) + ".",
            )
        }
        Request::Identify => (
            "Identify my unknown items".into(),
            format!(
                "Learn what each {} and book is, with none of the risk.",
                content.messages.words(Line("RelicName"))
            ),
        ),
        Request::Atone => (
            "Settle your debts".into(),
            format!(
                "{} forgives you, and lets you keep what you owe it.",
                capitalised(&faction.name)
            ),
        ),
        Request::HandIn(kind) => (
            format!(
                "Hand in {}",
                names::item(
                    content,
                    &knowledge.unidentified,
                    to_hand_in(knowledge, kind)
                )
            ),
            format!(
                "{} claims every object of power, and pays for it.",
                capitalised(&faction.name)
            ),
        ),
        Request::TakeFromCache(kind) | Request::RobCache(kind) => {
            let card = known_item_card(knowledge, Item::one(kind));
            let (deed, terms) = match request {
                Request::RobCache(_) => (
                    "Rob the cache of",
                    format!(
                        "{} A member earns one of these with each promotion.",
                        theft_odds(faction, robbery_chance(&townsfolk.progress.facts()))
                    ),
                ),
                _ => (
                    "Take from the cache",
                    format!(
                        "Your rank has earned you {} more.",
                        townsfolk.cache_credit(id)
                    ),
                ),
            };
            return Card {
                title: format!("{deed} {}", book(kind)),
                ..card.line(Tone::Warning, terms)
            };
        }
        Request::Steal => match townsfolk.book_to_steal(id) {
            Some((kind, chance)) => (format!("Steal {}", book(kind)), theft_odds(faction, chance)),
            None => return Card::default(),
        },
        _ => return Card::default(),
    };
    Card::new(title).line(Tone::Plain, about)
}

/// What is carried goes before what is worn.
fn to_hand_in(knowledge: &Knowledge, kind: Id<ItemDef>) -> Item {
    let me = &*knowledge.me;
    let carried = me.pack.find(kind).and_then(|it| me.pack.get(it));
    let worn = || {
        me.equipment
            .slots
            .values()
            .copied()
            .find(|it| it.kind == kind)
    };
    carried
        .or_else(worn)
        .map_or(Item::one(kind), |it| Item { count: 1, ..it })
}

fn joining(knowledge: &Knowledge, id: Id<FactionDef>) -> Card {
    let (content, calling) = (&*knowledge.content, knowledge.me.own::<Schooling>().calling);
    let ceiling = capacity_ceiling(&content.rules.capacity, calling).unwrap_or_default();
    let about = match calling {
        Calling::Spark => {
            "It holds off the sickness of the spark, and lets you learn their spells.".into()
        }
        Calling::Mundane => format!(
            "Once trained you will channel, with at most {ceiling} mana. You must give up weapon training for ever."
        ),
        _ => format!("Once trained you can use your magic, with at most {ceiling} mana."),
    };
    Card::new(format!("Join {}", content[id].name))
        .line(Tone::Plain, about)
        .line(Tone::Plain, faction_terms(&content[id]))
        .line(
            Tone::Source,
            faction_test(knowledge, id).unwrap_or_default(),
        )
}

pub(super) fn theft_odds(faction: &FactionDef, chance: Chance) -> String {
    format!(
        "You get away with it {chance} of the time. If not, you are outlawed and hunted by {}.",
        faction.name
    )
}
