//! Talking and trading, and what is shown over the heads of the townsfolk.

use bevy::prelude::*;

use super::view::{Resident, Townsfolk, has_news, is_resident_at, requests::request_card};
use crate::{
    content::{Content, Line, Service, Tone, say, text},
    engine::{
        Action, Request,
        view::{Card, Knowledge, KnownCreatures, consult_with, refusal_words, untitled, warning},
    },
    features::{
        controls::ui::{
            orders::AddOrder,
            requests::{AskResident, Attempt, Perform},
        },
        items::view::item_card,
    },
    grid::Direction,
    widgets::{
        Choice, Entry, FigureOf, Frame, Kit, Menu, Page, entry_keys, figure_badge, figure_label,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (mark_news, label_trades).chain().in_set(Frame::Decorate),
    )
    .add_question(|knowledge, action| match action {
        Action::Move(way) if is_resident_at(knowledge, knowledge.here() + way) => {
            Some(talk_page(way))
        }
        _ => None,
    });
}

/// With whoever is that way.
pub fn talk_page(way: Direction) -> Page {
    town_page("Talk", way, talk_menu)
}

fn town_page(
    name: &'static str,
    way: Direction,
    build: fn(&Knowledge, &Townsfolk, Direction) -> Option<Menu>,
) -> Page {
    let page = Page::new(name, move |world| {
        let menu = consult_with::<(Knowledge, Townsfolk), _>(world, |(knowledge, townsfolk)| {
            build(&knowledge, &townsfolk, way)
        });
        menu.flatten().unwrap_or_default()
    });
    page.width(Page::WIDE).rows(8)
}

/// One thing that can be asked, with its price and any reason why it would be refused.
fn entry(
    knowledge: &Knowledge,
    townsfolk: &Townsfolk,
    way: Direction,
    resident: Resident,
    request: Request,
    key: Option<char>,
) -> Entry {
    let (card, action) = (
        request_card(knowledge, townsfolk, resident, request),
        Action::Ask(way, request),
    );
    let why_not = townsfolk.verdict(resident, request).err();
    let choice = if why_not.is_none() && warning(knowledge, action).is_some() {
        Choice::of(Attempt(action))
    } else {
        Choice::of(AskResident(action))
    };
    let detail = match townsfolk.price(resident, request) {
        0 => String::new(),
        price @ 1.. => say!(knowledge, "town.price_gold", price),
        pay => say!(knowledge, "town.pay_gold", pay = -pay),
    };
    let entry = Entry::new(key, &card.title, choice);
    let tone = match (why_not, request) {
        (Some(_), _) => Tone::Faint,
        (None, Request::Quest(_)) => Tone::Warning,
        (None, _) if warning(knowledge, action).is_some() => Tone::Danger,
        (None, _) => Tone::Plain,
    };
    let card = untitled(card).line(
        Tone::Danger,
        why_not.map_or("", |refusal| refusal_words(&knowledge.content, refusal)),
    );
    Entry {
        tone,
        detail,
        card: Some(card),
        ..entry
    }
}

fn resident_menu(
    knowledge: &Knowledge,
    resident: Resident,
    intro: Card,
    entries: Vec<Entry>,
) -> Menu {
    Menu {
        title: say!(
            knowledge,
            "town.you_have_gold",
            name = resident.kind.name,
            gold = knowledge.me.purse.0
        ),
        portrait: Some(resident.kind.look),
        intro,
        // Never on something risky, which a stray key would then choose.
        first: entries
            .iter()
            .position(|entry| !matches!(entry.tone, Tone::Faint | Tone::Danger))
            .unwrap_or(0),
        entries,
        ..default()
    }
}

fn talk_menu(knowledge: &Knowledge, townsfolk: &Townsfolk, way: Direction) -> Option<Menu> {
    let (_, resident) = townsfolk.resident(way)?;
    let (mut keys, mut entries) = (entry_keys(), Vec::new());
    if let Some(Service::Shop(shop)) = &resident.kind.serves
        && townsfolk.progress.meets(&shop.only)
    {
        entries.push(Entry::new(
            keys.next().flatten(),
            text!(knowledge, "town.buy"),
            Choice::open(town_page("Buy", way, buy_menu)),
        ));
        entries.push(Entry::new(
            keys.next().flatten(),
            text!(knowledge, "town.sell"),
            Choice::open(town_page("Sell", way, sell_menu)),
        ));
    }
    let offers = townsfolk.offers(resident).into_iter().zip(keys);
    entries.extend(
        offers.map(|(request, key)| entry(knowledge, townsfolk, way, resident, request, key)),
    );
    entries.push(Entry::new(
        '.',
        text!(knowledge, "town.squeeze_past"),
        Choice::of(Perform(Action::Move(way))),
    ));
    Some(resident_menu(
        knowledge,
        resident,
        Card::default().line(Tone::Plain, &resident.kind.description),
        entries,
    ))
}

fn buy_menu(knowledge: &Knowledge, townsfolk: &Townsfolk, way: Direction) -> Option<Menu> {
    let (content, (_, resident)) = (&*knowledge.content, townsfolk.resident(way)?);
    let wares = resident
        .wares
        .iter()
        .enumerate()
        .zip(entry_keys())
        .map(|((index, ware), key)| {
            let seems = &content[if ware.is_trinket {
                content.campaign.gold.trinket
            } else {
                ware.lot.kind
            }];
            let mut entry = entry(
                knowledge,
                townsfolk,
                way,
                resident,
                Request::Buy(index),
                key,
            );
            if let Some(worn) = seems
                .slot
                .filter(|_| !ware.was_sold)
                .and_then(|slot| knowledge.me.equipment.slots.get(&slot))
            {
                let worn = item_card(knowledge, *worn);
                let facts = worn.lines.first().map_or("", |(_, facts)| facts);
                entry.card = entry.card.map(|card| {
                    card.line(
                        Tone::Source,
                        say!(content, "town.yours_name_facts", name = worn.title, facts),
                    )
                });
            }
            Entry {
                icon: Some(if ware.was_sold {
                    knowledge.unidentified.look(ware.lot.kind, content)
                } else {
                    seems.look
                }),
                detail: say!(
                    content,
                    "town.left_left_detail",
                    left = ware.left,
                    detail = entry.detail
                ),
                ..entry
            }
        });
    Some(resident_menu(
        knowledge,
        resident,
        Card::default(),
        wares.collect(),
    ))
}

fn sell_menu(knowledge: &Knowledge, townsfolk: &Townsfolk, way: Direction) -> Option<Menu> {
    let (_, resident) = townsfolk.resident(way)?;
    let goods = knowledge
        .me
        .pack
        .iter()
        .zip(entry_keys())
        .map(|((index, item), key)| Entry {
            icon: Some(knowledge.unidentified.look(item.kind, &knowledge.content)),
            ..entry(
                knowledge,
                townsfolk,
                way,
                resident,
                Request::SellStack(index),
                key,
            )
        });
    Some(resident_menu(
        knowledge,
        resident,
        Card::default().line(Tone::Faint, text!(knowledge, "town.until_shop_restocks")),
        goods.collect(),
    ))
}

fn mark_news(
    mut commands: Commands,
    kit: Res<Kit>,
    creatures: KnownCreatures,
    townsfolk: Townsfolk,
    figures: Query<(Entity, &FigureOf), Changed<FigureOf>>,
) {
    for (figure, &FigureOf(creature)) in &figures {
        if creatures
            .contact(creature)
            .is_some_and(|it| has_news(&townsfolk, it.cell))
        {
            commands
                .entity(figure)
                .with_child(figure_badge(&kit, "marks/hunting", Tone::Warning));
        }
    }
}

fn label_trades(
    mut commands: Commands,
    kit: Res<Kit>,
    content: Res<Content>,
    creatures: KnownCreatures,
    figures: Query<(Entity, &FigureOf), Changed<FigureOf>>,
) {
    for (figure, &FigureOf(creature)) in &figures {
        let resident = creatures
            .contact(creature)
            .and_then(|it| it.foe)
            .filter(|it| it.is_resident());
        let trade = match resident.and_then(|it| it.known.kind.serves.as_ref()) {
            Some(Service::Trainer(_)) => Line("TradeTrainer"),
            Some(Service::Healer) => Line("TradeHealer"),
            Some(Service::Companion) => Line("TradeCompanion"),
            Some(Service::Shop(_)) => Line("TradeShop"),
            Some(Service::Smith) => Line("TradeSmith"),
            Some(Service::Speaker) => Line("TradeSpeaker"),
            None => continue,
        };
        commands
            .entity(figure)
            .with_child(figure_label(&kit, content.messages.words(trade)));
    }
}
