//! What the player is told of an item.

mod comparison;
pub mod wording;

use bevy::prelude::*;

use crate::{
    content::{Carrier, Line, Tone, capitalised, counted, with_article},
    engine::{
        Item, Unidentified, trigger_potency,
        view::{Attack, Card, Describer, Knowledge, applying, describe_passive, names},
    },
    features::{
        abilities::{mundane, view::cooldown_words},
        books::view::book_facts,
        combat::melee,
        gear::view::with_make,
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

pub fn item_card(knowledge: &Knowledge, item: Item) -> Card {
    let (content, kind) = (&*knowledge.content, &knowledge.content[item.kind]);
    let title = capitalised(&names::item(content, &knowledge.unidentified, item));
    if kind.book.is_some() && knowledge.unidentified.hides(item.kind) {
        return Card::new(title).line(Tone::Faint, "Read it to learn what it is.");
    }
    if knowledge.unidentified.hides(item.kind) {
        let about = format!(
            "{}, made for one purpose. A few work for anyone who tries them. Channeling Spirit into it may show \
                     what it is for, or go very wrong, and a trainer in the town would know.",
            capitalised(&with_article(
                knowledge.content.messages.words(Line("RelicName"))
            ))
        );
        return Card::new(title).line(Tone::Faint, about);
    }
    known_item_card(knowledge, item)
}

/// As it truly is, which a shopkeeper will tell.
pub fn known_item_card(knowledge: &Knowledge, item: Item) -> Card {
    let (content, stats) = (&*knowledge.content, knowledge.me.stats);
    let (kind, growth) = (&content[item.kind], &content.rules.growth);
    let title = capitalised(&names::item(content, &Unidentified::default(), item));
    let mut facts = kind
        .book
        .as_ref()
        .map_or_else(Vec::new, |book| book_facts(knowledge, item.kind, book));
    facts.extend(applying([
        (kind.scroll, "read aloud, and lost to fire"),
        (kind.token, "someone wants this, and it takes no room"),
    ]));
    if let Some(relic) = kind.relic {
        facts.push(relic.needs.map_or("works for anyone".into(), |school| {
            format!("needs {} mana of {}", relic.mana, school.title())
        }));
        facts.extend(
            (relic.well > 0)
                .then(|| format!("holds {} mana, for where there is no magic", relic.well)),
        );
    }
    if let Some(weapon) = &kind.weapon {
        let effects =
            std::iter::once(weapon.blow.damage()).chain(weapon.blow.effects.iter().copied());
        facts.extend(effects.map(|it| {
            Describer::of(knowledge).effect(it, melee::side_potency(&content.rules, stats))
        }));
        facts.extend(applying([(weapon.blow.never_misses, "never misses")]));
        facts.push(format!(
            "{}.{} turns a blow",
            weapon.delay / 10,
            weapon.delay % 10
        ));
        facts.push(weapon.skill.title());
        facts.push(format!("for the forms of {}", weapon.class().one()));
    }
    facts.extend(
        kind.abilities()
            .flat_map(|it| Describer::of(knowledge).ability(it, mundane::potency(growth, stats))),
    );
    let recharge = kind
        .usable
        .as_ref()
        .map(|usable| usable.recharge)
        .filter(|&turns| turns > 1);
    facts.extend(recharge.map(|turns| {
        format!(
            "recharges in {}",
            counted(mundane::recharge(growth, turns, stats), "turn")
        )
    }));
    facts.extend(describe_passive(content, kind.passive()));
    facts.extend(
        Describer::of(knowledge)
            .triggers(Carrier::Item(item.kind), trigger_potency(content, stats)),
    );

    facts.extend(
        kind.light
            .map(|light| format!("lights {}", counted(light.radius, "cell"))),
    );
    facts.extend(
        (kind.bulk > 0)
            .then(|| format!("bulk {}: hinders dodging, sneaking and casting", kind.bulk)),
    );
    let attack = knowledge.me.pack.find(item.kind).map(Attack::Use);
    comparison::compared(
        knowledge,
        with_make(knowledge, Card::new(title).facts(Tone::Plain, facts), item),
        item,
    )
    .facts(
        Tone::Warning,
        attack.and_then(|attack| cooldown_words(knowledge, attack)),
    )
    .line(Tone::Faint, &kind.description)
}
