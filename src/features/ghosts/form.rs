//! What a life makes of a ghost: its owner sets its strength and its ways, and the ladder of forms its limits.

use itertools::Itertools;

use super::components::{Ghost, GhostsCompanion, GhostsKiller};
use crate::{
    content::{
        Condition, Content, Id, ItemDef, KnackDef, Light, Make, Modifiers, MonsterDef, PropertyDef,
        Slot, Stat, Trait,
    },
    engine::{Item, Stats},
};

/// Whether its form can hold a thing. Bones may come from anyone, so nothing gets through that is dearer than what such a depth has to find.
fn can_hold(content: &Content, ghost: &Ghost, kind: Id<ItemDef>) -> bool {
    let (item, limit) = (&content[kind], ghost.form(content).item_depth);
    let is_findable = |it: &&ItemDef| it.found.weight > 0 && it.found.from <= limit;
    !item.token
        && !item.unique
        && item.found.from <= limit
        && content
            .items
            .values()
            .filter(is_findable)
            .any(|it| it.price >= item.price)
}

fn weapon(content: &Content, ghost: &Ghost) -> Option<Id<ItemDef>> {
    ghost
        .bones
        .life
        .weapon
        .filter(|&it| content[it].weapon.is_some() && can_hold(content, ghost, it))
}

fn gear<'a>(content: &'a Content, ghost: &'a Ghost) -> impl Iterator<Item = Id<ItemDef>> + 'a {
    let is_worn = |&it: &Id<ItemDef>| {
        content[it].slot.is_some_and(|it| it != Slot::Weapon) && can_hold(content, ghost, it)
    };
    ghost
        .bones
        .life
        .gear
        .iter()
        .copied()
        .filter(is_worn)
        .unique_by(|&it| content[it].slot.map(|slot| slot as u8))
}

/// All that it wields and wears.
pub fn belongings<'a>(content: &'a Content, ghost: &'a Ghost) -> impl Iterator<Item = Item> + 'a {
    let kinds = weapon(content, ghost)
        .into_iter()
        .chain(gear(content, ghost));
    kinds.map(|it| belonging(content, ghost, it))
}

/// Something that it wields or wears.
pub fn belonging(content: &Content, ghost: &Ghost, kind: Id<ItemDef>) -> Item {
    within_form(content, ghost, kind, ghost.bones.life.makes.get(&kind))
}

/// What lies in its grave.
pub fn treasure(content: &Content, ghost: &Ghost) -> Item {
    let (life, kind) = (&ghost.bones.life, possession(content, ghost));
    match life.possession == Some(kind) {
        true => within_form(content, ghost, kind, Some(&life.possession_make)),
        false => belonging(content, ghost, kind),
    }
}

/// With only the quality and the properties that its form can hold.
fn within_form(
    content: &Content,
    ghost: &Ghost,
    kind: Id<ItemDef>,
    claimed: Option<&Make>,
) -> Item {
    let (form, slot) = (
        ghost.form(content),
        content[kind].slot.filter(|_| content[kind].relic.is_none()),
    );
    let claimed = slot.and(claimed).copied().unwrap_or_default();
    let suits = |&it: &Id<PropertyDef>| {
        content[it].from <= form.item_depth
            && slot.is_some_and(|slot| content[it].fits.contains(&slot))
    };
    let mut make = claimed
        .properties()
        .filter(suits)
        .fold(Make::default(), Make::with);
    make.quality = claimed.quality.min(form.quality as u8);
    Item {
        make,
        ..Item::one(kind)
    }
}

/// As many as its level earned. One that asks about a god or a companion would be asking about the player's.
pub fn knacks<'a>(
    content: &'a Content,
    ghost: &'a Ghost,
) -> impl Iterator<Item = Id<KnackDef>> + 'a {
    let earned = ghost.level(content) / content.rules.knacks.levels_each;
    let is_its_own = |&it: &Id<KnackDef>| {
        content[it]
            .triggers
            .iter()
            .flat_map(|it| &it.when)
            .all(Condition::is_local)
    };
    ghost
        .bones
        .life
        .knacks
        .iter()
        .copied()
        .unique()
        .take(earned as usize)
        .filter(is_its_own)
}

/// Only a friendly kind does, since bones may come from anyone and could name any monster.
pub fn can_rise_as_companion(kind: &MonsterDef) -> bool {
    kind.serves.is_some() && kind.blow.is_some()
}

fn possession(content: &Content, ghost: &Ghost) -> Id<ItemDef> {
    let life = &ghost.bones.life;
    let dearest = life
        .possession
        .filter(|&it| content[it].book.is_none() && can_hold(content, ghost, it));
    dearest
        .or_else(|| gear(content, ghost).max_by_key(|&it| content[it].price))
        .unwrap_or(content.ghosts.manners[&life.manner].keepsake)
}

/// What it leaves when slain.
pub fn keepsake(content: &Content, ghost: &Ghost) -> Id<ItemDef> {
    weapon(content, ghost)
        .filter(|&it| it != possession(content, ghost))
        .unwrap_or(content.ghosts.manners[&ghost.bones.life.manner].keepsake)
}

/// Lays a ghost's past life over the stats of its form's body.
pub fn add_past_life(content: &Content, ghost: &Ghost, stats: &mut Stats) {
    let (lore, life) = (&content.ghosts, &ghost.bones.life);
    let (species, manner) = (&content[life.species], &lore.manners[&life.manner]);
    let realm = ghost.realm(content);

    let (level, growth) = (ghost.level(content), &content.rules.growth);
    stats[Stat::Health] =
        stats[Stat::Health] / 2 + growth.base_health + growth.health_per_level * level;
    stats[Stat::Accuracy] += level - stats.level;
    stats.level = level;
    add_for_levels(&lore.every_three_levels, level, stats);
    for item in gear(content, ghost).chain(weapon(content, ghost)) {
        stats.add_gear(content, item, belonging(content, ghost, item).make);
    }
    knacks(content, ghost).for_each(|it| stats.add_knack(content, it));
    stats.sex = Some(life.sex);
    stats.add(&species.modifiers);
    stats.immune.extend(&species.immune);
    stats[Stat::Intelligence] = stats[Stat::Intelligence].max(species.intelligence);
    stats.add(&manner.modifiers);
    stats.powers.extend(&manner.powers);
    stats[Stat::HealthPercent] += lore.health_per_return * ghost.bones.returns();
    if let Some(realm) = realm {
        stats.add(&realm.modifiers);
        stats.light = stats.light.map(|light| Light {
            colour: realm.colour,
            ..light
        });
    }

    let limit = ghost.form(content).spell_level;
    for spell in life
        .spells
        .iter()
        .copied()
        .chain(realm.map(|realm| realm.spell))
    {
        if content[spell].level <= limit && !stats.spells.contains(&spell) {
            stats.spells.push(spell);
        }
    }
    stats.train_magic(level);

    let wielded = weapon(content, ghost).and_then(|item| content[item].weapon.as_ref());
    if let Some((blow, wielded)) = stats.blow.as_mut().zip(wielded) {
        (blow.dice, blow.element) = (wielded.blow.dice, wielded.blow.element);
        blow.effects.extend(&wielded.blow.effects);
        stats.weapon = Some(wielded.class());
    }
}

fn add_for_levels(every_three: &Modifiers, levels: i32, stats: &mut Stats) {
    for (stat, amount) in every_three.iter() {
        stats[stat] += amount * levels / 3;
    }
}

/// A dead companion is as it was in life, at its owner's level.
pub fn add_owners_level(content: &Content, companion: &GhostsCompanion, stats: &mut Stats) {
    let gained = (companion.level - stats.level).max(0);
    add_for_levels(&content.rules.companions.every_three_levels, gained, stats);
    stats.level += gained;
    stats.train_magic(stats.level);
}

pub fn add_victory(content: &Content, _: &GhostsKiller, stats: &mut Stats) {
    if !stats.has(Trait::Unique) {
        stats.add(&content.ghosts.killer);
        add_for_levels(
            &content.ghosts.killer_every_three_levels,
            stats.level,
            stats,
        );
    }
}
