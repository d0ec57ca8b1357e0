//! What the player is told of a piece's make, and the risk in trying one on.

use bevy::prelude::*;

use super::{components::Clinging, finds::chance_of_drawback};
use crate::{
    content::{
        Carrier, Content, Effect, Id, Line, PropertyDef, Slot, Tone, capitalised, say, text,
    },
    engine::{
        Action, Chance, EventKind, Item, Potency, trigger_potency,
        view::{
            AddReporter, AddView, Audience, Card, Describer, EventNames, Knowledge, Telling,
            Witness, describe_modifier, describe_passive, event_names, listed,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Player, tell)
        .add_warning(trying_warning)
        .add_effect_wording(describe_effect);
}

pub fn turns_clinging(knowledge: &Knowledge, slot: Slot) -> u64 {
    let clinging = knowledge.me.get::<Clinging>();
    clinging.map_or(0, |it| {
        it.turns_left(slot, knowledge.me.equipment, &knowledge.clock)
    })
}

/// The chance that an untried piece has a drawback, from how many properties it has.
pub fn risk_of_trying(content: &Content, item: Item) -> Option<Chance> {
    let slot = content[item.kind].slot.filter(|_| item.make.hidden)?;
    let each_is_sound = chance_of_drawback(&content.rules.gear, slot).opposite();
    Some(
        item.make
            .properties()
            .fold(Chance::CERTAIN, |all, _| all.and(each_is_sound))
            .opposite(),
    )
}

fn risk_words(content: &Content, item: Item) -> Option<String> {
    Some(say!(
        content,
        "gear.there_is_chance",
        chance = risk_of_trying(content, item)?,
        turns = content.rules.gear.clings_for
    ))
}

fn trying_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Action::Equip(index) = action else {
        return None;
    };
    risk_words(&knowledge.content, knowledge.me.pack.get(index)?)
}

/// "Flaming: on landing a blow: 1–6 fire damage".
pub fn property_line(knowledge: &Knowledge, id: Id<PropertyDef>) -> String {
    let (content, property) = (&*knowledge.content, &knowledge.content[id]);
    let facts: Vec<_> = describe_passive(content, property.passive())
        .chain(Describer::of(knowledge).triggers(
            Carrier::Property(id),
            trigger_potency(content, knowledge.me.stats),
        ))
        .collect();
    format!(
        "{}. {} {}",
        capitalised(&property.name),
        property.description,
        capitalised(&facts.join(" · "))
    )
}

/// What so many points of quality give in a slot.
pub fn quality_gains(content: &Content, slot: Slot, quality: i32) -> impl Iterator<Item = String> {
    let each = content
        .rules
        .gear
        .per_quality
        .get(&slot)
        .filter(|_| quality > 0);
    each.into_iter()
        .flat_map(|it| it.iter())
        .map(move |(stat, amount)| describe_modifier(content, stat, amount * quality))
}

/// Adds to an item's card whatever is known of its make.
pub fn with_make(knowledge: &Knowledge, mut card: Card, item: Item) -> Card {
    let (content, make) = (&*knowledge.content, item.make.known());
    let Some(slot) = content[item.kind].slot else {
        return card;
    };
    if let Some(risk) = risk_words(content, item) {
        let properties = say!(
            content,
            "count.unknown_properties",
            properties = item.make.properties().count()
        );
        return card.line(
            Tone::Warning,
            say!(content, "gear.it_has_wear", properties, risk),
        );
    }
    card = card.facts(
        Tone::Good,
        listed(
            &say!(content, "gear.quality", quality = make.quality),
            quality_gains(content, slot, make.quality.into()),
        ),
    );
    for id in make.properties() {
        let tone = if content[id].drawback {
            Tone::Danger
        } else {
            Tone::Source
        };
        card = card.line(tone, property_line(knowledge, id));
    }
    let turns = Some(turns_clinging(knowledge, slot))
        .filter(|&it| it > 0 && knowledge.me.equipment.slots.get(&slot) == Some(&item));
    card.facts(
        Tone::Danger,
        turns.map(|it| say!(content, "gear.it_will_not", turns = it)),
    )
}

fn tell(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let (line, item) = match *kind {
        EventKind::Appraised(item) if item.make == default() => (Line("AppraisedAsPlain"), item),
        EventKind::Appraised(item) => (Line("Appraised"), item),
        EventKind::WasClungTo(item) => (Line("ClingsTo"), item),
        EventKind::HadReworked(item) => (Line("Reworked"), item),
        EventKind::FeltArtefact(item) => (Line("ArtefactNear"), item),
        _ => return None,
    };
    Some(
        Telling::new(line, subject)
            .thing(witness.item_name(item))
            .amount(witness.content.rules.gear.clings_for),
    )
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    matches!(effect, Effect::Appraise).then(|| text!(content, "gear.shows_properties_of").into())
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Appraised(_) => "item.appraised",
        EventKind::WasClungTo(_) => "item.clung",
        EventKind::HadReworked(_) => "item.reworked",
    }
    monster {}
};
