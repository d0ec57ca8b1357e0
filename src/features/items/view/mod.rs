//! What the player is told of an item.

mod comparison;
pub mod wording;

use bevy::prelude::*;

use crate::{
    content::{Carrier, Line, Tone, capitalised, say, text},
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
        return Card::new(title).line(Tone::Faint, text!(content, "items.read_it_to"));
    }
    if knowledge.unidentified.hides(item.kind) {
        let about = say!(
            content,
            "items.made_for_one",
            relic = content
                .language()
                .one(knowledge.content.messages.words(Line("RelicName")))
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
        (kind.scroll, text!(content, "items.read_aloud_and")),
        (kind.token, text!(content, "items.someone_wants_this")),
    ]));
    if let Some(relic) = kind.relic {
        facts.push(
            relic
                .needs
                .map_or(text!(content, "items.works_for_anyone").into(), |school| {
                    say!(
                        content,
                        "items.needs_mana_of",
                        mana = relic.mana,
                        school = school.title(content.language())
                    )
                }),
        );
        facts.extend(
            (relic.well > 0).then(|| say!(content, "items.holds_mana_for", well = relic.well)),
        );
    }
    if let Some(weapon) = &kind.weapon {
        let effects =
            std::iter::once(weapon.blow.damage()).chain(weapon.blow.effects.iter().copied());
        facts.extend(effects.map(|it| {
            Describer::of(knowledge).effect(it, melee::side_potency(&content.rules, stats))
        }));
        facts.extend(applying([(
            weapon.blow.never_misses,
            text!(content, "items.never_misses"),
        )]));
        facts.push(say!(
            content,
            "items.turns_blow",
            delay = weapon.delay / 10,
            tenths = weapon.delay % 10
        ));
        facts.push(weapon.skill.title(content.language()));
        facts.push(say!(
            content,
            "items.for_forms_of",
            class = weapon.class().one(content.language())
        ));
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
        say!(
            content,
            "items.recharges_in_turns",
            turns = mundane::recharge(growth, turns, stats)
        )
    }));
    facts.extend(describe_passive(content, kind.passive()));
    facts.extend(
        Describer::of(knowledge)
            .triggers(Carrier::Item(item.kind), trigger_potency(content, stats)),
    );

    facts.extend(
        kind.light
            .map(|light| say!(content, "items.lights_cells", cells = light.radius)),
    );
    facts.extend(
        (kind.bulk > 0).then(|| say!(content, "items.bulk_hinders_dodging", bulk = kind.bulk)),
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
