//! What the bot wears and wields.

use crate::{
    content::{Effect, ItemDef, Stat},
    model::{Action, Item},
    view::Knowledge,
};

/// Equips anything in the pack that beats what it has, and sheds gear once the pack is nearly full.
pub fn improve(knowledge: &Knowledge) -> Option<Action> {
    let (me, content) = (&knowledge.me, &*knowledge.content);
    let gain = |item: Item| {
        let worn = me.equipment.kind_in(content[item.kind].slot?);
        Some(
            worth(knowledge, &content[item.kind])
                - worn.map_or(0, |worn| worth(knowledge, &content[worn])),
        )
    };
    let is_crowded = me.pack.iter().count() as i32 + 2 >= content.rules.start.pack_size;
    let can_drop =
        || me.dreaming.is_none() && knowledge.map.items_at(knowledge.here()).next().is_none();
    me.pack.iter().find_map(|(index, item)| match gain(item)? {
        1.. if item.count == 1 || !is_crowded => Some(Action::Equip(index)),
        _ if is_crowded && can_drop() => Some(Action::Drop(index)),
        _ => None,
    })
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
        Stat::CapacityPercent => amount,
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
