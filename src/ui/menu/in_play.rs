//! The pages opened during a run: pack, spells, character, messages and confirmations.

use bevy::prelude::default;

use super::{Entry, Menu, Page, letters, lore};
use crate::{
    content::{Book, Id, Slot, SpellDef, Tone, capitalised},
    model::{Action, Item, PackIndex},
    rules::gods,
    ui::input::Choice,
    view::{
        Attack, Knowledge, Log,
        describe::{self, Card},
        names, source_summary,
    },
};

pub fn untitled(card: Card) -> Card {
    Card {
        title: String::new(),
        ..card
    }
}

pub fn pack(knowledge: &Knowledge) -> Menu {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let entry = |key, item: Item, page| Entry {
        icon: Some(knowledge.guises.look(item.kind, content)),
        card: Some(describe::item(knowledge, item)),
        ..Entry::new(
            key,
            capitalised(&names::item(content, &knowledge.guises, item)),
            Choice::Open(page),
        )
    };
    let carried = me
        .pack
        .iter()
        .zip(letters())
        .map(|((index, item), key)| entry(key, item, Page::Carried(index)));
    let equipped = me
        .equipment
        .slots
        .iter()
        .zip('1'..='9')
        .map(|((&slot, &item), key)| Entry {
            tone: Tone::Source,
            detail: format!("equipped · {slot:?}").to_lowercase(),
            ..entry(key, item, Page::Equipped(slot))
        });
    Menu {
        title: format!(
            "Pack · {} of {} · {} gold",
            me.pack.load(content),
            content.rules.start.pack_size,
            me.purse.0
        ),
        entries: carried.chain(equipped).collect(),
        ..default()
    }
}

fn item_page(knowledge: &Knowledge, item: Item, entries: Vec<Entry>) -> Menu {
    let card = describe::item(knowledge, item);
    let portrait = Some(knowledge.guises.look(item.kind, &knowledge.content));
    Menu {
        title: card.title.clone(),
        portrait,
        intro: untitled(card),
        entries,
        ..default()
    }
}

pub fn carried(knowledge: &Knowledge, index: PackIndex) -> Option<Menu> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let item = me.pack.get(index)?;
    let kind = &content[item.kind];
    let dropping = Entry::new('d', "Drop", Choice::Attempt(Action::Drop(index)));
    if kind.book.is_some() {
        let is_read =
            matches!(kind.book, Some(Book::Spells { .. })) && !knowledge.guises.hides(item.kind);
        let reading = Entry::new(
            'r',
            if is_read { "Memorise" } else { "Read" },
            lore::reading(knowledge, index, None)?,
        );
        let burns = gods::burns_books(content, me.character);
        let burning = burns.then(|| {
            Entry::new(
                'b',
                "Burn it for your god",
                Choice::Attempt(Action::BurnBook(index)),
            )
        });
        return Some(item_page(
            knowledge,
            item,
            [reading]
                .into_iter()
                .chain(burning)
                .chain([dropping])
                .collect(),
        ));
    }
    if knowledge.guises.hides(item.kind) {
        let trying = Entry::new('u', "Try it", Choice::Attempt(Action::Use(index, None)));
        let studying = knowledge.reach().map(|_| {
            Entry::new(
                's',
                "Study it with Spirit",
                Choice::Attempt(Action::Study(index)),
            )
        });
        return Some(item_page(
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
    let swearing = binds_oaths.then(|| Entry::new('s', "Swear an oath", Choice::Open(Page::Oaths)));
    let using = kind.usable.as_ref().map(|usable| {
        let choice = Choice::using(knowledge, Attack::Use(index), &usable.ability);
        Entry::new('u', capitalised(&usable.verb), choice)
    });
    let equipping = kind.slot.map(|slot| {
        let replaced = me
            .equipment
            .slots
            .get(&slot)
            .map(|&worn| describe::item(knowledge, worn));
        let card = replaced.map(|card| Card {
            title: format!("In place of: {}", card.title),
            ..card
        });
        Entry {
            card,
            ..Entry::new('e', "Equip", Choice::Attempt(Action::Equip(index)))
        }
    });
    Some(item_page(
        knowledge,
        item,
        using
            .into_iter()
            .chain(swearing)
            .chain(equipping)
            .chain([dropping])
            .collect(),
    ))
}

pub fn equipped(knowledge: &Knowledge, slot: Slot) -> Option<Menu> {
    let item = *knowledge.me.equipment.slots.get(&slot)?;
    Some(item_page(
        knowledge,
        item,
        vec![Entry::new(
            'u',
            "Put away",
            Choice::Attempt(Action::Unequip(slot)),
        )],
    ))
}

pub fn spells(knowledge: &Knowledge) -> Menu {
    let content = &*knowledge.content;
    let entry = |(id, key): (Id<SpellDef>, char)| {
        let spell = &content[id];
        Entry {
            icon: Some(spell.icon),
            detail: describe::spell_cost(knowledge, id),
            card: Some(describe::spell(knowledge, id)),
            ..Entry::new(key, &spell.name, Choice::Ready(Attack::Cast(id)))
        }
    };
    let keys = ('1'..='9')
        .chain('a'..='z')
        .chain('N'..='Z')
        .chain(std::iter::repeat(' '));
    let (tone, summary) = source_summary(knowledge);
    let why_not = knowledge
        .bar_to_casting()
        .map_or("", |refusal| knowledge.words_of(refusal));
    let mut entries: Vec<_> = knowledge
        .me
        .stats
        .spells
        .iter()
        .copied()
        .zip(keys)
        .map(entry)
        .collect();
    entries.push(Entry::new(
        'M',
        "Memorise a spell",
        Choice::Open(Page::Memorise),
    ));
    entries.extend(
        knowledge
            .can_forget()
            .then(|| Entry::new('F', "Forget a spell", Choice::Open(Page::Forget))),
    );
    Menu {
        title: format!("Spells · {}", knowledge.spell_budget()),
        intro: Card::default()
            .line(tone, summary)
            .line(Tone::Warning, why_not),
        entries,
        ..default()
    }
}

pub fn character(knowledge: &Knowledge) -> Menu {
    let card = describe::character(knowledge);
    let portrait = Some(names::portrait(&knowledge.content, knowledge.me.character));
    Menu {
        title: card.title.clone(),
        portrait,
        intro: untitled(card),
        entries: [
            Entry::new('s', "Skills", Choice::Open(Page::Skills)),
            Entry::new('a', "Talents and devices", Choice::Open(Page::Talents)),
        ]
        .into_iter()
        .chain(
            knowledge
                .me
                .character
                .faith
                .map(|_| Entry::new('p', "Your god", Choice::Open(Page::God))),
        )
        .collect(),
        ..default()
    }
}

pub fn messages(log: &Log) -> Menu {
    let entries: Vec<_> = log
        .latest(usize::MAX)
        .map(|line| Entry {
            detail: format!("turn {}", line.turn),
            ..Entry::note(line.tone, line.to_string())
        })
        .collect();
    Menu {
        title: "Messages".into(),
        first: entries.len(),
        entries,
        ..default()
    }
}

pub fn confirm(warning: &str, action: Action) -> Menu {
    Menu {
        title: "Take the risk?".into(),
        intro: Card::default().line(Tone::Danger, warning),
        entries: vec![
            Entry::new('n', "No", Choice::Back),
            Entry::new('y', "Yes", Choice::Perform(action)),
        ],
        ..default()
    }
}
