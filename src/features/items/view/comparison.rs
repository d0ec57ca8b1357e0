//! What wearing or wielding something would change.

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    content::{Content, Stat, Tone, say, text},
    engine::{
        Item, Stats, TURN_ENERGY,
        view::{Card, Knowledge, describe_modifier, names},
    },
};

/// Adds to a card the gains and losses from equipping this in place of whatever is in its slot.
pub fn compared(knowledge: &Knowledge, card: Card, item: Item) -> Card {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let Some(slot) = content[item.kind]
        .slot
        .filter(|slot| me.equipment.slots.get(slot) != Some(&Item { count: 1, ..item }))
    else {
        return card;
    };
    let mut equipment = me.equipment.clone();
    equipment.light_covered = false;
    let stats = |equipment: &_| knowledge.stats_in(equipment);
    let old = stats(&equipment);
    let worn = equipment.slots.insert(
        slot,
        Item {
            make: item.make.known(),
            ..item
        },
    );
    // What an unknown ter'angreal gives must not show by its absence.
    if worn.is_some_and(|worn| knowledge.unidentified.hides(worn.kind)) {
        return card;
    }
    let changes = changes(content, &old, &stats(&equipment));
    let lead = worn.map_or(text!(content, "items.if_equipped").into(), |worn| {
        say!(
            content,
            "items.in_place_of_item",
            item = names::item(content, &knowledge.unidentified, worn)
        )
    });
    let those = |wanted| {
        changes
            .iter()
            .filter(move |&&(is_gain, _)| is_gain == wanted)
            .map(|(_, change)| change.clone())
    };
    card.line(
        Tone::Faint,
        if changes.is_empty() {
            String::new()
        } else {
            format!("{lead}:")
        },
    )
    .facts(Tone::Good, those(true))
    .facts(Tone::Danger, those(false))
}

/// Each difference, with whether it is for the better.
fn changes(content: &Content, old: &Stats, new: &Stats) -> Vec<(bool, String)> {
    let damage = |stats: &Stats| {
        let dice = stats
            .blow
            .as_ref()
            .map(|blow| blow.dice.plus(stats[Stat::Damage]))
            .unwrap_or_default();
        (dice.min() + dice.max()) * 5 * TURN_ENERGY / stats.blow_energy.max(1)
    };
    let light = |stats: &Stats| stats.light.map_or(0, |light| light.radius);
    let (harm, glow) = (damage(new) - damage(old), light(new) - light(old));
    let mut changes = Vec::from_iter((harm != 0).then(|| {
        (
            harm > 0,
            say!(
                content,
                "items.damage_turn",
                harm = format!("{:+.1}", f64::from(harm) / 10.0)
            ),
        )
    }));
    changes.extend((glow != 0).then(|| {
        (
            glow > 0,
            say!(
                content,
                "items.cells_of_light",
                cells = format_args!("{glow:+}")
            ),
        )
    }));
    // The others count through a stat that is listed.
    let is_listed = |stat: &&Stat| {
        !matches!(
            stat,
            Stat::Damage | Stat::HealthPercent | Stat::CapacityPercent | Stat::LightRadius
        )
    };
    for &stat in Stat::VARIANTS
        .iter()
        .filter(is_listed)
        .filter(|&&stat| new[stat] != old[stat])
    {
        let change = new[stat] - old[stat];
        let is_a_burden = matches!(
            stat,
            Stat::Encumbrance
                | Stat::Clumsiness
                | Stat::BlurryVision
                | Stat::HurtByLight
                | Stat::HurtByRockRemover
        );
        changes.push((
            (change > 0) != is_a_burden,
            describe_modifier(content, stat, change),
        ));
    }
    changes
}
