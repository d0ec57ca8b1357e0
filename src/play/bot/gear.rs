//! What the bot wears and wields.

use crate::{
    content::{Effect, Id, ItemDef, Stat},
    engine::{Action, PackIndex, view::Knowledge},
};

/// Equips anything in the pack that beats what it has, and sheds the rest once there is no room to keep it for sale.
pub fn improve(knowledge: &Knowledge) -> Option<Action> {
    let gear = || {
        knowledge
            .me
            .pack
            .iter()
            .filter_map(|(index, item)| Some((index, item, gain(knowledge, item.kind)?)))
    };
    let better =
        gear().find(|&(_, item, gain)| gain > 0 && (item.count == 1 || !is_crowded(knowledge)));
    let cheapest = || gear().min_by_key(|(_, item, _)| knowledge.content[item.kind].price);
    better
        .map(|(index, ..)| Action::Equip(index))
        .or_else(|| shed(knowledge, cheapest()?.0))
}

/// How much better a thing is than what it would replace. `None` unless it is gear.
pub fn gain(knowledge: &Knowledge, kind: Id<ItemDef>) -> Option<i32> {
    let content = &*knowledge.content;
    let worn = knowledge.me.equipment.kind_in(content[kind].slot?);
    Some(worth(knowledge, &content[kind]) - worn.map_or(0, |worn| worth(knowledge, &content[worn])))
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

/// A rough score, to compare two items for the same slot.
fn worth(knowledge: &Knowledge, item: &ItemDef) -> i32 {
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
            50 * twice_mean / weapon.delay
        }
    });
    let shot = item
        .launcher
        .as_ref()
        .map_or(0, |launcher| twice_damage(&launcher.ability.effects));
    let modifiers = item.modifiers.iter().map(|(stat, amount)| match stat {
        Stat::Armour => 10 * amount,
        Stat::Speed => 25 * amount,
        Stat::Evasion | Stat::Damage => 6 * amount,
        Stat::Intelligence | Stat::Capacity if casts => 8 * amount,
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
    let light = item.light.map_or(0, |light| light.radius);
    weapon
        + shot
        + 10 * item.immune.len() as i32
        + item.detects.map_or(0, |it| it.range)
        + modifiers.sum::<i32>()
        + light
        - item.bulk * if casts { 30 } else { 6 }
}

/// Twice the mean damage of some effects to most creatures.
pub fn twice_damage(effects: &[Effect]) -> i32 {
    let twice_mean = |effect: &Effect| match *effect {
        Effect::Damage { dice, element, .. } if !element.is_bane() => dice.min() + dice.max(),
        _ => 0,
    };
    effects.iter().map(twice_mean).sum()
}
