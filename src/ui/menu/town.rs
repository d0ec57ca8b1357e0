//! Talking, trading, and the journal.

use bevy::prelude::default;

use super::{Entry, Menu, Page, in_play::untitled, letters};
use crate::{
    content::{Service, Tone, capitalised, counted},
    grid::Direction,
    model::{Action, QuestStage, Request},
    rules::{seal, town::Resident},
    ui::input::Choice,
    view::{
        Knowledge,
        describe::{self, Card},
        warning,
    },
};

/// One thing that can be asked, with its price and any reason why it would be refused.
fn entry(
    knowledge: &Knowledge,
    way: Direction,
    resident: Resident,
    request: Request,
    key: char,
) -> Entry {
    let (card, action) = (
        describe::request(knowledge, resident, request),
        Action::Ask(way, request),
    );
    let why_not = knowledge.townsfolk.verdict(resident, request).err();
    let choice = if why_not.is_none() && warning(knowledge, action).is_some() {
        Choice::Attempt(action)
    } else {
        Choice::Ask(action)
    };
    let detail = match knowledge.townsfolk.price(resident, request) {
        0 => String::new(),
        price @ 1.. => format!("{price} gold"),
        pay => format!("+{} gold", -pay),
    };
    let entry = Entry::new(key, &card.title, choice);
    let tone = match (why_not, request) {
        (Some(_), _) => Tone::Faint,
        (None, Request::Quest(_)) => Tone::Warning,
        (None, _) => Tone::Plain,
    };
    let card = untitled(card).line(
        Tone::Danger,
        why_not.map_or("", |refusal| knowledge.words_of(refusal)),
    );
    Entry {
        tone,
        detail,
        card: Some(card),
        ..entry
    }
}

fn page(knowledge: &Knowledge, resident: Resident, intro: Card, entries: Vec<Entry>) -> Menu {
    Menu {
        title: format!(
            "{} · you have {} gold",
            capitalised(&resident.kind.name),
            knowledge.me.purse.0
        ),
        portrait: Some(resident.kind.look),
        intro,
        first: entries
            .iter()
            .position(|entry| entry.tone != Tone::Faint)
            .unwrap_or(0),
        entries,
        ..default()
    }
}

pub fn talk(knowledge: &Knowledge, way: Direction) -> Option<Menu> {
    let (_, resident) = knowledge.townsfolk.resident(way)?;
    let (mut keys, mut entries) = (letters(), Vec::new());
    if let Some(Service::Shop(shop)) = &resident.kind.serves
        && knowledge.townsfolk.progress.meets(&shop.only)
    {
        entries.push(Entry::new(
            keys.next()?,
            "Buy",
            Choice::Open(Page::Buy(way)),
        ));
        entries.push(Entry::new(
            keys.next()?,
            "Sell",
            Choice::Open(Page::Sell(way)),
        ));
    }
    let offers = knowledge.townsfolk.offers(resident).into_iter().zip(keys);
    entries.extend(offers.map(|(request, key)| entry(knowledge, way, resident, request, key)));
    entries.push(Entry::new(
        '.',
        "Squeeze past",
        Choice::Perform(Action::Move(way)),
    ));
    Some(page(
        knowledge,
        resident,
        Card::default().line(Tone::Plain, &resident.kind.description),
        entries,
    ))
}

pub fn buy(knowledge: &Knowledge, way: Direction) -> Option<Menu> {
    let (content, (_, resident)) = (&*knowledge.content, knowledge.townsfolk.resident(way)?);
    let wares = resident
        .wares
        .iter()
        .enumerate()
        .zip(letters())
        .map(|((index, ware), key)| {
            let seems = &content[if ware.is_trinket {
                content.campaign.gold.trinket
            } else {
                ware.lot.kind
            }];
            let mut entry = entry(knowledge, way, resident, Request::Buy(index), key);
            if let Some(worn) = seems
                .slot
                .filter(|_| !ware.was_sold)
                .and_then(|slot| knowledge.me.equipment.slots.get(&slot))
            {
                let worn = describe::item(knowledge, *worn);
                let facts = worn.lines.first().map_or("", |(_, facts)| facts);
                entry.card = entry
                    .card
                    .map(|card| card.line(Tone::Source, format!("Yours: {}. {facts}", worn.title)));
            }
            Entry {
                icon: Some(if ware.was_sold {
                    knowledge.guises.look(ware.lot.kind, content)
                } else {
                    seems.look
                }),
                detail: format!("{} left · {}", ware.left, entry.detail),
                ..entry
            }
        });
    Some(page(knowledge, resident, Card::default(), wares.collect()))
}

pub fn sell(knowledge: &Knowledge, way: Direction) -> Option<Menu> {
    let (_, resident) = knowledge.townsfolk.resident(way)?;
    let goods = knowledge
        .me
        .pack
        .iter()
        .zip(letters())
        .map(|((_, item), key)| Entry {
            icon: Some(knowledge.guises.look(item.kind, &knowledge.content)),
            ..entry(knowledge, way, resident, Request::Sell(item.kind), key)
        });
    Some(page(
        knowledge,
        resident,
        Card::default().line(
            Tone::Faint,
            "Until the shop restocks, you can buy back what you sell at the same price.",
        ),
        goods.collect(),
    ))
}

pub fn journal(knowledge: &Knowledge) -> Menu {
    let (content, journal) = (&*knowledge.content, knowledge.me.journal);
    let mut quests: Vec<_> = content
        .quests
        .ids()
        .filter_map(|id| Some((id, *journal.quests.get(&id)?)))
        .collect();
    quests.sort_by_key(|&(_, stage)| stage);
    let note = |tone, detail: &str, card: Card| Entry {
        detail: detail.into(),
        card: Some(untitled(card.clone())),
        ..Entry::note(tone, card.title)
    };
    let mut entries: Vec<_> = quests
        .into_iter()
        .map(|(id, stage)| match stage {
            QuestStage::Ready => note(
                Tone::Good,
                "ready to report",
                describe::quest(knowledge, id),
            ),
            QuestStage::Underway => note(Tone::Plain, "underway", describe::quest(knowledge, id)),
            QuestStage::Done => note(Tone::Faint, "done", describe::quest(knowledge, id)),
        })
        .collect();
    entries.extend(describe::membership(knowledge).map(|card| note(Tone::Source, "", card)));
    entries.extend(
        journal
            .truths
            .iter()
            .map(|&truth| Entry::note(Tone::Ghostly, describe::truth(content, truth))),
    );

    let (clock, every) = (
        &knowledge.clock,
        content.campaign.time.seal_weakens_every as u64,
    );
    let state = match clock.weakenings(content) {
        0 => "The seal holds.".into(),
        1 => "The seal has weakened, and wanderers come from a floor deeper.".into(),
        many => format!("The seal has weakened, and wanderers come from {many} floors deeper."),
    };
    let time = format!(
        "{state} It next weakens in {}. Mending it will take {}.",
        counted(every - clock.round % every, "turn"),
        counted(seal::turns_left(content, &knowledge.run, clock), "turn")
    );
    Menu {
        title: "Journal".into(),
        intro: Card::default().line(Tone::Faint, time),
        entries,
        ..default()
    }
}
