//! What asking something of the townsfolk would mean.

use bevy::prelude::*;

use crate::{
    content::{Content, FactionDef, Id, ItemDef, Line, Service, Tone, say, text},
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
                None => text!(content, "town.take_up"),
                Some(QuestStage::Ready) => text!(content, "town.report"),
                Some(_) => text!(content, "town.underway"),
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
                        title: say!(content, "town.buy_back", name = card.title),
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
            text!(content, "town.be_healed"),
            say!(content, "town.brings_you_to", heals_to),
        ),
        (Request::CureBurnout, _) => plain(
            text!(content, "town.be_cured_of"),
            say!(
                content,
                "town.it_takes_you",
                remedy = content[content.rules.burnout.remedy].name,
                kept_after_cure = townsfolk.kept_after_cure(resident.kind)
            ),
        ),
        (Request::EaseStrain, _) => plain(
            text!(content, "town.have_strain_healed"),
            text!(content, "town.only_healer_of").into(),
        ),
        (Request::Hire, _) => {
            let heals = resident
                .kind
                .channels
                .as_ref()
                .map(|_| say!(content, "town.can_heal_you", heals_to))
                .unwrap_or_default();
            plain(
                text!(content, "town.hire"),
                say!(
                    content,
                    "town.follows_you_down",
                    heals,
                    percent = content.rules.companions.after_shares(100, 1)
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
        Request::Improve(slot) => Card::new(say!(
            content,
            "town.improve",
            item = name(*knowledge.me.equipment.slots.get(&slot)?)
        ))
        .facts(Tone::Good, quality_gains(content, slot, 1))
        .line(
            Tone::Plain,
            say!(
                content,
                "town.it_gains_point",
                best_quality = content.rules.gear.best_quality
            ),
        ),
        Request::MoveProperty(index, place) => {
            let transfer = townsfolk.transfer(index, place)?;
            Card::new(say!(
                content,
                "town.make_your",
                name = content[transfer.onto.kind].name,
                property = content[transfer.property].name
            ))
            .line(Tone::Source, property_line(knowledge, transfer.property))
            .line(
                Tone::Danger,
                say!(content, "town.this_destroys", item = name(transfer.from)),
            )
        }
        _ => Card::new(text!(content, "town.identify_my_untried"))
            .line(Tone::Plain, text!(content, "town.learn_quality_and")),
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
                text!(content, "town.your_rank_earns"),
                townsfolk.books_due(id).into_iter().map(book),
            );
            (
                text!(content, "town.ask_for_books").into(),
                due.unwrap_or_else(|| text!(content, "town.there_is_nothing").into()) + ".",
            )
        }
        Request::Identify => (
            text!(content, "town.identify_my_unknown").into(),
            say!(
                content,
                "town.learn_what_each",
                relic = content.messages.words(Line("RelicName"))
            ),
        ),
        Request::Atone => (
            text!(content, "town.settle_your_debts").into(),
            say!(content, "town.forgives_you_and", faction = faction.name),
        ),
        Request::HandIn(kind) => (
            say!(
                content,
                "town.hand_in",
                item = names::item(
                    content,
                    &knowledge.unidentified,
                    to_hand_in(knowledge, kind)
                )
            ),
            say!(content, "town.claims_every_object", faction = faction.name),
        ),
        Request::TakeFromCache(kind) | Request::RobCache(kind) => {
            let card = known_item_card(knowledge, Item::one(kind));
            let (deed, terms) = match request {
                Request::RobCache(_) => (
                    text!(content, "town.rob_cache_of"),
                    say!(
                        content,
                        "town.member_earns_one",
                        theft_odds = theft_odds(
                            content,
                            faction,
                            robbery_chance(&townsfolk.progress.facts())
                        )
                    ),
                ),
                _ => (
                    text!(content, "town.take_from_cache"),
                    say!(
                        content,
                        "town.your_rank_has",
                        cache_credit = townsfolk.cache_credit(id)
                    ),
                ),
            };
            return Card {
                title: format!("{deed} {}", book(kind)),
                ..card.line(Tone::Warning, terms)
            };
        }
        Request::Steal => match townsfolk.book_to_steal(id) {
            Some((kind, chance)) => (
                say!(content, "town.steal_item", item = book(kind)),
                theft_odds(content, faction, chance),
            ),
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
        Calling::Spark => text!(content, "town.it_holds_off").into(),
        Calling::Mundane => say!(content, "town.once_trained_you", ceiling),
        _ => say!(content, "town.once_trained_you_can", ceiling),
    };
    Card::new(say!(content, "town.join_name", name = content[id].name))
        .line(Tone::Plain, about)
        .line(Tone::Plain, faction_terms(content, &content[id]))
        .line(
            Tone::Source,
            faction_test(knowledge, id).unwrap_or_default(),
        )
}

pub(super) fn theft_odds(content: &Content, faction: &FactionDef, chance: Chance) -> String {
    say!(content, "town.you_get_away", chance, faction = faction.name)
}
