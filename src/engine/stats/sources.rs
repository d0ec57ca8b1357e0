//! What a kind, a character and their gear each give.

use crate::{
    content::{Carrier, Content, ItemDef, MonsterDef, Skill, Slot, Stat},
    engine::{
        Character, Equipment, Experience, NORMAL_SPEED, ORDINARY_STRENGTH, Stats, TURN_ENERGY,
        experience,
    },
};

pub(super) fn ordinary(content: &Content, level: i32) -> Stats {
    let mut stats = Stats::at_level(level);
    stats.blow_energy = TURN_ENERGY;
    stats[Stat::Speed] = NORMAL_SPEED;
    stats[Stat::HealthPercent] = 100;
    stats[Stat::Regeneration] = 100;
    stats[Stat::Loudness] = content.rules.detection.loudness;
    stats[Stat::Capacity] = content.rules.source.base_capacity;
    stats
}

pub(super) fn of_monster(content: &Content, monster: &MonsterDef) -> Stats {
    let mut stats = ordinary(content, monster.level);
    stats[Stat::Health] = monster.health;
    stats[Stat::Accuracy] = monster.level;
    stats[Stat::Intelligence] = content.rules.casting.monster_intelligence;
    stats[Stat::Frequency] = monster.frequency;
    stats.traits = monster.traits;
    stats.sex = monster.sex();
    stats.add(&monster.modifiers);
    stats.blow = monster.blow.clone();
    stats.powers = monster.powers.clone();
    stats.light = monster.shines;
    stats.immune = monster.immune.clone();
    if let Some(channeling) = &monster.channels {
        stats.spells = channeling.spells.clone();
        stats.train_magic(monster.level);
    }
    stats
}

pub(super) fn of_person(content: &Content, character: &Character, experience: Experience) -> Stats {
    let growth = &content.rules.growth;
    let species = &content[character.species];
    let level = experience::level(growth, experience);
    let mut stats = ordinary(content, level);
    stats.skills = character.skills;
    stats.sex = Some(character.sex);
    stats.spells = character.spells.clone();
    stats.immune = species.immune.clone();
    stats[Stat::Health] = growth.base_health + growth.health_per_level * level;
    stats[Stat::Strength] = character.strength;
    stats[Stat::Intelligence] = character.intelligence;
    stats[Stat::Accuracy] = level / 2;
    stats[Stat::Evasion] = character.skills.get(Skill::Dodging);
    stats[Stat::Stealth] = character.skills.get(Skill::Stealth);
    if character.in_guild {
        stats[Stat::Hearing] =
            content.rules.detection.hearing_per_burglary * character.skills.get(Skill::Burglary);
    }
    stats.add(&species.modifiers);
    stats.carry(content, Carrier::Species(character.species));
    character
        .oaths
        .iter()
        .for_each(|&oath| stats.add(&content[oath].modifiers));
    stats.add(&content[character.background].modifiers);
    for &id in &character.knacks {
        stats.add_knack(content, id);
    }
    for (&mutation, &level) in &character.mutations {
        (0..level).for_each(|_| stats.add(&content[mutation].modifiers));
    }
    stats
}

pub(super) fn equip(content: &Content, equipment: &Equipment, stats: &mut Stats) {
    for item in equipment.slots.values() {
        stats.add_gear(content, item.kind, item.make);
    }
    for item in equipment.definitions(content) {
        bear(content, item, stats);
    }
    let lights = equipment.definitions(content).filter_map(|item| item.light);
    stats.light = lights
        .max_by_key(|light| light.radius)
        .filter(|_| !equipment.light_covered);
    arm(content, equipment, stats);
}

/// What bulk costs, and what the Armour skill gives back.
fn bear(content: &Content, item: &ItemDef, stats: &mut Stats) {
    let skill = stats.skills.get(Skill::Armour);
    let eased = skill * stats[Stat::Strength].clamp(10, 30) / 15;
    stats[Stat::Encumbrance] += (20 * item.bulk - 15 - eased).max(0);
    stats[Stat::Evasion] -= item.bulk;
    stats[Stat::Stealth] -= item.bulk;
    if item.slot == Some(Slot::Body) {
        stats[Stat::Armour] += skill / content.rules.combat.skill_per_armour;
    }
}

fn arm(content: &Content, equipment: &Equipment, stats: &mut Stats) {
    let combat = &content.rules.combat;
    let archery = stats.skills.get(Skill::Archery);
    stats.missile_damage = archery / combat.points_per_damage;

    stats.shot = equipment
        .definitions(content)
        .find_map(|item| Some(item.launcher.as_ref()?.ability.effects.clone()));

    let weapon = equipment
        .definitions(content)
        .find_map(|item| item.weapon.as_ref());
    let skill = weapon.map_or(0, |weapon| stats.skills.get(weapon.skill));
    stats[Stat::Accuracy] += skill;
    stats.missile_accuracy = archery - skill;
    stats[Stat::Damage] +=
        (skill + stats[Stat::Strength] - ORDINARY_STRENGTH) / combat.points_per_damage;
    stats.blow = Some(
        weapon
            .map_or(&combat.unarmed, |weapon| &weapon.blow)
            .clone(),
    );
    if let Some(weapon) = weapon {
        stats.weapon = Some(weapon.class());
        stats.blow_energy = weapon.delay * TURN_ENERGY / 10;
        stats[Stat::Encumbrance] += (3 * (weapon.delay - 12) / 2).max(0);
    }
}
