//! What the bot wears and wields.

use super::supplies::on_self;
use crate::{
    content::{Effect, Gift, Id, ItemDef, Modifiers, PropertyDef, Slot, Stat, WeaponClass},
    engine::{Action, Item, PackIndex, view::Knowledge},
    features::gear::view::turns_clinging,
};

/// Equips anything in the pack that beats what it has, and sheds the rest once there is no room to keep it for sale.
pub fn improve(knowledge: &Knowledge) -> Option<Action> {
    let gear = || {
        knowledge
            .me
            .pack
            .iter()
            .filter_map(|(index, item)| Some((index, item, gain(knowledge, item)?)))
    };
    let is_free = |item: Item| {
        knowledge.content[item.kind]
            .slot
            .is_some_and(|it| turns_clinging(knowledge, it) == 0)
    };
    let better = gear().find(|&(_, item, gain)| {
        gain > 0 && is_free(item) && (item.count == 1 || !is_crowded(knowledge))
    });
    let cheapest = || gear().min_by_key(|(_, item, _)| knowledge.content[item.kind].price);
    let burden = || {
        let mut worn = knowledge.me.equipment.slots.iter();
        worn.find(|&(_, &item)| {
            worth(knowledge, item) < 0 && is_free(item) && !is_crowded(knowledge)
        })
    };
    let appraise = gear()
        .any(|it| it.1.make.hidden)
        .then(|| on_self(knowledge, |it| *it == Effect::Appraise));
    appraise
        .flatten()
        .or(better.map(|(index, ..)| Action::Equip(index)))
        .or_else(|| burden().map(|(&slot, _)| Action::Unequip(slot)))
        .or_else(|| shed(knowledge, cheapest()?.0))
}

/// The best weapon or launcher in the pack for a hand that is empty.
pub fn best_weapon(knowledge: &Knowledge) -> Option<PackIndex> {
    let me = &knowledge.me;
    let rated = me.pack.iter().filter_map(|(index, item)| {
        let slot = knowledge.content[item.kind].slot?;
        let is_wanted = matches!(slot, Slot::Weapon | Slot::Launcher)
            && !me.equipment.slots.contains_key(&slot);
        is_wanted.then(|| (worth(knowledge, item), index))
    });
    rated
        .filter(|it| it.0 > 0)
        .max_by_key(|it| it.0)
        .map(|it| it.1)
}

/// How much better a thing is than what it would replace. `None` unless it is gear.
pub fn gain(knowledge: &Knowledge, item: Item) -> Option<i32> {
    let worn = knowledge
        .me
        .equipment
        .slots
        .get(&knowledge.content[item.kind].slot?);
    Some(worth(knowledge, item) - worn.map_or(0, |&worn| worth(knowledge, worn)))
}

fn is_crowded(knowledge: &Knowledge) -> bool {
    knowledge.me.pack.load(&knowledge.content) + 2 >= knowledge.content.rules.start.pack_size
}

/// Drops something if the pack is nearly full, and never on a pile, from which it would be picked up again,
/// or in a place that it cannot come back to.
pub fn shed(knowledge: &Knowledge, index: PackIndex) -> Option<Action> {
    let can_drop = knowledge.run.floor.is_lasting()
        && knowledge
            .floor
            .map
            .items_at(knowledge.here())
            .next()
            .is_none();
    (is_crowded(knowledge) && can_drop).then_some(Action::Drop(index))
}

/// A rough score, to compare two items for the same slot. An untried one is hoped to be a little better than a plain one.
fn worth(knowledge: &Knowledge, item: Item) -> i32 {
    let (content, make) = (&*knowledge.content, item.make.known());
    let plain = worth_of_kind(knowledge, &content[item.kind]);
    let each = content[item.kind]
        .slot
        .and_then(|it| content.rules.gear.per_quality.get(&it));
    let quality = each.map_or(0, |it| {
        i32::from(make.quality) * worth_of_modifiers(knowledge, it)
    });
    let properties: i32 = make
        .properties()
        .map(|it| worth_of_property(knowledge, it))
        .sum();
    plain + quality + properties + if item.make.hidden && plain > 0 { 10 } else { 0 }
}

pub fn worth_of_property(knowledge: &Knowledge, id: Id<PropertyDef>) -> i32 {
    let property = &knowledge.content[id];
    let each_trigger = if property.drawback { -25 } else { 15 };
    worth_of_modifiers(knowledge, &property.modifiers)
        + each_trigger * property.triggers.len() as i32
        + 5 * property.immune.len() as i32
        + property.detects.map_or(0, |it| it.range)
}

/// How many of its forms a weapon would let it use.
fn forms_for(knowledge: &Knowledge, class: WeaponClass) -> i32 {
    let talents = knowledge
        .content
        .talents
        .values()
        .filter(|it| it.weapons.contains(&class));
    talents.filter(|it| matches!(it.from, Gift::Knack(knack) if knowledge.me.character.knacks.contains(&knack))).count() as i32
}

fn worth_of_kind(knowledge: &Knowledge, item: &ItemDef) -> i32 {
    let stats = knowledge.me.stats;
    let casts = !stats.spells.is_empty();
    let weapon = item.weapon.as_ref().map_or(0, |weapon| {
        let twice_mean = weapon.blow.dice.min()
            + weapon.blow.dice.max()
            + twice_damage(&weapon.blow.effects)
            + 3 * stats.skills.get(weapon.skill) / 2;
        if casts && weapon.delay > 12 {
            0
        } else {
            (50 + 2 * forms_for(knowledge, weapon.class())) * twice_mean / weapon.delay
        }
    });
    let shot = item
        .launcher
        .as_ref()
        .map_or(0, |launcher| twice_damage(&launcher.ability.effects));
    let light = item.light.map_or(0, |light| light.radius);
    weapon
        + shot
        + 10 * item.immune.len() as i32
        + item.detects.map_or(0, |it| it.range)
        + worth_of_modifiers(knowledge, &item.modifiers)
        + light
        - item.bulk * if casts { 30 } else { 6 }
}

fn worth_of_modifiers(knowledge: &Knowledge, modifiers: &Modifiers) -> i32 {
    let casts = !knowledge.me.stats.spells.is_empty();
    let worths = modifiers.iter().map(|(stat, amount)| match stat {
        Stat::Armour => 10 * amount,
        Stat::Speed => 25 * amount,
        Stat::Evasion | Stat::Damage => 6 * amount,
        Stat::Intelligence | Stat::Capacity if casts => 8 * amount,
        Stat::ShotDamage => 2 * amount,
        Stat::WeaveStrength if casts => amount,
        Stat::Encumbrance | Stat::Clumsiness => {
            if casts {
                -2 * amount
            } else {
                0
            }
        }
        Stat::SeeInvisible => 15,
        Stat::CapacityPercent if casts => amount / 2,
        Stat::CapacityPercent | Stat::OverdrawBuffer => 0,
        Stat::HealthPercent => 2 * amount,
        // It would keep a companion from healing it.
        Stat::Unweaving => -amount,
        Stat::Regeneration => amount.min(0) + amount / 5,
        Stat::Accuracy | Stat::Health | Stat::Infravision | Stat::Telepathy | Stat::Stealth => {
            3 * amount
        }
        _ => amount / 5,
    });
    worths.sum()
}

/// Twice the mean damage of some effects to most creatures.
pub fn twice_damage(effects: &[Effect]) -> i32 {
    let twice_mean = |effect: &Effect| match *effect {
        Effect::Damage { dice, element, .. } if !element.is_bane() => dice.min() + dice.max(),
        _ => 0,
    };
    effects.iter().map(twice_mean).sum()
}
