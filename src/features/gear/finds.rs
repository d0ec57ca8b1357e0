//! The make of what lies on a floor, is dropped or is sold.

use bevy::prelude::*;
use itertools::Itertools;
use rand::{RngExt, seq::IteratorRandom};

use crate::{
    content::{Content, GearRules, Id, ItemDef, PropertyDef, RoadDepth, Slot},
    engine::*,
    features::dungeon::generation::stock::{gold_pile, random_kind},
};

/// Only an artefact is found with more.
const MOST_FOUND: usize = 2;

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Consequences,
        on_event!(EventKind::Arrived(Arrival::Discovery)),
        furnish_floor,
    );
}

/// The chance that any one property of something found is a drawback.
pub fn chance_of_drawback(rules: &GearRules, slot: Slot) -> Chance {
    Chance::percent(if slot == Slot::Angreal {
        rules.angreal_drawbacks
    } else {
        rules.drawbacks
    })
}

/// The slot of a kind that can differ from piece to piece.
fn varying_slot(content: &Content, kind: &ItemDef) -> Option<Slot> {
    kind.slot.filter(|it| {
        content.rules.gear.per_quality.contains_key(it) && !kind.unique && kind.relic.is_none()
    })
}

fn random_property(
    content: &Content,
    slot: Slot,
    make: Make,
    is_drawback: bool,
    depth: i32,
    rng: &mut Generator,
) -> Option<Id<PropertyDef>> {
    let suits = |&(id, it): &(_, &PropertyDef)| {
        it.fits.contains(&slot)
            && it.drawback == is_drawback
            && it.from <= depth
            && make.has_room_for(id)
    };
    content
        .properties
        .iter()
        .filter(suits)
        .choose_stable(rng)
        .map(|it| it.0)
}

/// The same item as it might be found at a depth. Every angreal has a property, and any property hides the make.
pub fn with_random_make(content: &Content, item: Item, depth: i32, rng: &mut Generator) -> Item {
    let (rules, Some(slot)) = (
        &content.rules.gear,
        varying_slot(content, &content[item.kind]),
    ) else {
        return item;
    };
    let (mut make, mut quality) = (Make::default(), 0);
    while quality < rules.best_quality && Chance::percent(rules.quality.at(depth)).roll(rng) {
        quality += 1;
    }
    for place in 0..MOST_FOUND {
        if !((slot, place) == (Slot::Angreal, 0)
            || Chance::percent(rules.property.at(depth)).roll(rng))
        {
            break;
        }
        let is_drawback = chance_of_drawback(rules, slot).roll(rng);
        if let Some(property) = random_property(content, slot, make, is_drawback, depth, rng) {
            make = make.with(property);
            make.hidden = true;
            quality += rules.quality_per_drawback * i32::from(is_drawback);
        }
    }
    make.quality = quality.min(rules.best_quality) as u8;
    Item { make, ..item }
}

/// As [`with_random_make`], and then as the region leaves it. That is plain to see, so nothing about it is hidden.
pub fn as_found_at(content: &Content, item: Item, at: RoadDepth, rng: &mut Generator) -> Item {
    let mut item = with_random_make(content, item, at.depth, rng);
    if let Some((spoils, slot)) = content
        .region_at(at)
        .spoils
        .as_ref()
        .zip(varying_slot(content, &content[item.kind]))
        && let Some(&property) = spoils
            .properties
            .iter()
            .filter(|&&it| content[it].fits.contains(&slot))
            .choose_stable(rng)
    {
        let quality =
            (i32::from(item.make.quality) + spoils.quality).min(content.rules.gear.best_quality);
        item.make = item.make.with(property);
        (item.make.quality, item.make.hidden) = (quality as u8, false);
    }
    item
}

/// As [`as_found_at`], but a plain piece that the player has no use for is gold instead.
pub fn as_loot(
    content: &Content,
    item: Item,
    at: RoadDepth,
    (pack, equipment): (&Pack, &Equipment),
    rng: &mut Generator,
) -> Item {
    let (item, kind) = (as_found_at(content, item, at, rng), &content[item.kind]);
    let is_outclassed = kind.slot.is_some_and(|slot| {
        pack.find(item.kind).is_some()
            || equipment
                .kind_in(slot)
                .is_some_and(|worn| worn == item.kind || content[worn].price >= 3 * kind.price)
    });
    match is_outclassed && item.make == default() && !content.is_precious(item.kind) {
        true => gold_pile(content, at.depth, rng),
        false => item,
    }
}

/// Each band of floors has one, on a floor that the seed picks.
pub fn artefact_at(content: &Content, seed: u64, at: RoadDepth) -> Option<Item> {
    let (rules, depth) = (&content.rules.gear.artefacts, at.depth);
    let band = (depth - 1).div_euclid(rules.one_in_floors);
    let rng = &mut Stream::Artefacts.generator(seed, &[band as u64]);
    (band * rules.one_in_floors + rng.random_range(1..=rules.one_in_floors) == depth)
        .then_some(())?;
    let at = at.deeper(rules.deeper, content);
    let kind = random_kind(
        content,
        at,
        |it| varying_slot(content, it).is_some() && !it.is_object_of_power(),
        rng,
    )?;
    let (slot, mut make) = (content[kind].slot?, Make::default());
    for is_drawback in [false, false, true] {
        make = random_property(content, slot, make, is_drawback, depth, rng)
            .map_or(make, |it| make.with(it));
    }
    (make.quality, make.name) = (rules.quality as u8, Some(rng.random()));
    Some(Item {
        make,
        ..Item::one(kind)
    })
}

/// An artefact lies with whatever is farthest from the way in. Each item has its own dice, so that
/// a seed has the same finds whatever became of the others.
fn furnish_floor(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    mut uids: ResMut<Uids>,
    player: Single<(Entity, &Position, &Pack, &Equipment), With<Player>>,
    mut items: Query<(&Uid, &Position, &mut Item)>,
) {
    let (FloorId::Dungeon(depth), (player, here, pack, equipment)) = (run.floor, *player) else {
        return;
    };
    for (place, (.., mut item)) in items.iter_mut().sorted_by_key(|it| *it.0).enumerate() {
        let rng = &mut Stream::Gear.generator(run.seed, &[depth as u64, place as u64]);
        if item.make == default() {
            *item = as_loot(&content, *item, run.road.at(depth), (pack, equipment), rng);
        }
    }
    if let Some(artefact) = artefact_at(&content, run.seed, run.road.at(depth)) {
        let farthest = items
            .iter()
            .map(|it| *it.1)
            .max_by_key(|it| (here.0.squared_distance_to(it.0), it.0));
        commands.spawn((uids.fresh(), farthest.unwrap_or(*here), artefact));
        events.write(EventKind::FeltArtefact(artefact).of(player));
    }
}

/// In gold, for the whole stack. What is hidden adds nothing.
pub fn price_of(content: &Content, item: Item) -> i64 {
    let (rules, make) = (&content.rules.gear, item.make.known());
    let properties: i32 = make
        .properties()
        .map(|it| if content[it].drawback { -1 } else { 1 })
        .sum();
    let percent = 100
        + rules.price_per_quality * i32::from(make.quality)
        + rules.price_per_property * properties;
    i64::from(content[item.kind].price) * i64::from(item.count) * i64::from(percent.max(10)) / 100
}
