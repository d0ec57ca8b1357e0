//! The pack, and what can be done with each thing in it.

use bevy::prelude::*;

use super::readables::{lettered, reading_choice};
use crate::{
    content::{Book, ItemGroup, Slot, Tone, capitalised, conjugate, say, text},
    engine::{
        Action, Item, PackIndex,
        view::{Attack, Card, Knowledge, names, untitled},
    },
    features::{
        controls::ui::{
            pages::run_page,
            requests::{Attempt, aim_or_use},
        },
        embrace::view::source_reach,
        gods::view::can_burn_books,
        items::view::item_card,
        oaths::ui::oaths_page,
    },
    widgets::{Choice, Entry, Menu, Page, keys_from},
};

pub fn pack_page() -> Page {
    run_page("Pack", pack_menu).width(Page::FULL).columns(3)
}

fn pack_menu(knowledge: &Knowledge) -> Menu {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let entry = |key, item: Item, page| Entry {
        icon: Some(knowledge.unidentified.look(item.kind, content)),
        card: Some(item_card(knowledge, item)),
        ..Entry::new(
            key,
            capitalised(&names::item(content, &knowledge.unidentified, item)),
            Choice::open(page),
        )
    };
    let carried = lettered(knowledge).map(|((index, item), key)| Entry {
        heading: ItemGroup::of(&content[item.kind]).title(content.language()),
        ..entry(
            key,
            item,
            run_page("Carried", move |it| carried_menu(it, index)),
        )
    });
    let equipped =
        me.equipment
            .slots
            .iter()
            .zip(keys_from('1'..='9'))
            .map(|((&slot, &item), key)| Entry {
                tone: Tone::Source,
                detail: content.language().label(slot).into(),
                heading: text!(content, "items.equipped").into(),
                ..entry(
                    key,
                    item,
                    run_page("Equipped", move |it| equipped_menu(it, slot)),
                )
            });
    Menu {
        title: say!(
            content,
            "items.pack_of_gold",
            load = me.pack.load(content),
            pack_size = content.rules.start.pack_size,
            gold = me.purse.0
        ),
        entries: equipped.chain(carried).collect(),
        first: if me.pack.iter().next().is_some() {
            me.equipment.slots.len()
        } else {
            0
        },
        ..default()
    }
}

fn item_menu(knowledge: &Knowledge, item: Item, entries: Vec<Entry>) -> Menu {
    let card = item_card(knowledge, item);
    let portrait = Some(knowledge.unidentified.look(item.kind, &knowledge.content));
    Menu {
        title: card.title.clone(),
        portrait,
        intro: untitled(card),
        entries,
        ..default()
    }
}

fn carried_menu(knowledge: &Knowledge, index: PackIndex) -> Option<Menu> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let item = me.pack.get(index)?;
    let kind = &content[item.kind];
    let dropping = Entry::new(
        'd',
        text!(content, "items.drop"),
        Choice::of(Attempt(Action::Drop(index))),
    );
    if kind.book.is_some() {
        let is_read = matches!(kind.book, Some(Book::Spells { .. }))
            && !knowledge.unidentified.hides(item.kind);
        let reading = Entry::new(
            'r',
            if is_read {
                text!(content, "items.memorise")
            } else {
                text!(content, "items.read")
            },
            reading_choice(knowledge, index, None)?,
        );
        let burns = can_burn_books(knowledge);
        let burning = burns.then(|| {
            Entry::new(
                'b',
                text!(content, "items.burn_it_for"),
                Choice::of(Attempt(Action::BurnBook(index))),
            )
        });
        return Some(item_menu(
            knowledge,
            item,
            [reading]
                .into_iter()
                .chain(burning)
                .chain([dropping])
                .collect(),
        ));
    }
    let studying = source_reach(knowledge).map(|_| {
        Entry::new(
            's',
            text!(content, "items.study_it_with"),
            Choice::of(Attempt(Action::Study(index))),
        )
    });
    if knowledge.unidentified.hides(item.kind) {
        let trying = Entry::new(
            'u',
            text!(content, "items.try_it"),
            Choice::of(Attempt(Action::Use(index, None))),
        );
        return Some(item_menu(
            knowledge,
            item,
            [trying]
                .into_iter()
                .chain(studying)
                .chain([dropping])
                .collect(),
        ));
    }
    let binds_oaths = kind.relic.is_some_and(|relic| relic.binds_oaths);
    let swearing = binds_oaths.then(|| {
        Entry::new(
            's',
            text!(content, "items.swear_oath"),
            Choice::open(oaths_page()),
        )
    });
    let using = kind.usable.as_ref().map(|usable| {
        let choice = aim_or_use(knowledge, Attack::Use(index), &usable.ability);
        Entry::new('u', capitalised(conjugate(&usable.verb, false)), choice)
    });
    let equipping = kind.slot.map(|slot| {
        let replaced = me
            .equipment
            .slots
            .get(&slot)
            .map(|&worn| item_card(knowledge, worn));
        let card = replaced.map(|card| Card {
            title: say!(content, "items.in_place_of", name = card.title),
            ..card
        });
        Entry {
            card,
            ..Entry::new(
                'e',
                text!(content, "items.equip"),
                Choice::of(Attempt(Action::Equip(index))),
            )
        }
    });
    Some(item_menu(
        knowledge,
        item,
        using
            .into_iter()
            .chain(swearing)
            .chain(equipping)
            .chain(studying.filter(|_| item.make.hidden))
            .chain([dropping])
            .collect(),
    ))
}

fn equipped_menu(knowledge: &Knowledge, slot: Slot) -> Option<Menu> {
    let item = *knowledge.me.equipment.slots.get(&slot)?;
    Some(item_menu(
        knowledge,
        item,
        vec![Entry::new(
            'u',
            text!(knowledge, "items.put_away"),
            Choice::of(Attempt(Action::Unequip(slot))),
        )],
    ))
}
