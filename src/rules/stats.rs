//! The one pipeline from kind, gear and statuses to a creature's [`Stats`].

use bevy::{ecs::query::QueryData, prelude::*};

use super::{capacity::capacity, companions, experience, ghosts, gods};
use crate::{
    content::{Content, Id, ItemDef, Light, MonsterDef, PowerKind, Skill, Slot, Stat, StatusDef},
    model::*,
};

/// The strength at which a creature hits no harder and no softer.
const ORDINARY_STRENGTH: i32 = 10;

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Perceive, When::always(), derive_stats);
}

#[derive(QueryData)]
struct Makeup {
    person: Option<(
        Ref<'static, Character>,
        Ref<'static, Experience>,
        Ref<'static, Equipment>,
    )>,
    prowess: Option<Ref<'static, CapacityChanges>>,
    ally: Option<Ref<'static, Ally>>,
    monster: Option<&'static Monster>,
    ghost: Option<&'static Ghost>,
    statuses: Ref<'static, Statuses>,
}

impl MakeupItem<'_, '_> {
    fn has_changed(&self) -> bool {
        self.statuses.is_changed()
            || self.prowess.is_some_and(|it| it.is_changed())
            || self.ally.is_some_and(|it| it.is_changed())
            || self
                .person
                .as_ref()
                .is_some_and(|(character, experience, equipment)| {
                    character.is_changed() || experience.is_changed() || equipment.is_changed()
                })
    }

    fn stats(&self, content: &Content) -> Stats {
        let mut stats = match (&self.person, self.monster) {
            (Some((character, experience, equipment)), _) => {
                of_person(content, character, **experience, equipment)
            }
            (_, Some(monster)) => of_monster(content, &content[monster.0]),
            _ => ordinary(content, 1),
        };
        if let Some(ghost) = self.ghost {
            ghosts::shape_stats(content, ghost, &mut stats);
        }
        if let Some(ally) = &self.ally {
            companions::shape_stats(content, **ally, &mut stats);
        }
        finish(
            content,
            stats,
            self.prowess.as_deref().copied().unwrap_or_default(),
            self.statuses.ids(),
        )
    }
}

/// The stats of any monster of a kind that is under no status.
pub fn of_kind(content: &Content, monster: &MonsterDef) -> Stats {
    finish(
        content,
        of_monster(content, monster),
        CapacityChanges::default(),
        std::iter::empty(),
    )
}

/// The stats of a character who is under no status.
pub fn of_player(
    content: &Content,
    character: &Character,
    experience: Experience,
    equipment: &Equipment,
    prowess: CapacityChanges,
) -> Stats {
    finish(
        content,
        of_person(content, character, experience, equipment),
        prowess,
        std::iter::empty(),
    )
}

fn finish(
    content: &Content,
    mut stats: Stats,
    prowess: CapacityChanges,
    statuses: impl Iterator<Item = Id<StatusDef>>,
) -> Stats {
    statuses.for_each(|status| stats.bear(&content[status]));
    let plain = stats[Stat::Capacity] + stats.level + stats.skills.get(Skill::Spellcasting);
    stats[Stat::Capacity] = capacity(&content.rules.capacity, plain, &stats, prowess);
    let scale = stats[Stat::HealthPercent].clamp(1, 1_000);
    stats[Stat::Health] = (stats[Stat::Health] * scale / 100).max(1);
    let dimmed = |light: Light| Light {
        radius: (light.radius + stats[Stat::LightRadius]).clamp(0, 30),
        ..light
    };
    stats.light = stats.light.map(dimmed);
    stats.casts = !stats.spells.is_empty()
        || stats
            .powers
            .iter()
            .any(|&power| content[power].kind == PowerKind::Spell);
    stats
}

fn derive_stats(
    content: Res<Content>,
    mut creatures: Query<(Makeup, &mut Stats, &mut Health, Option<&mut Holding>)>,
) {
    for (makeup, mut stats, mut health, holding) in &mut creatures {
        if content.is_changed() || makeup.has_changed() {
            let capacity = stats[Stat::Capacity];
            stats.set_if_neq(makeup.stats(&content));
            if let Some(mut holding) = holding.filter(|_| stats[Stat::Capacity] < capacity) {
                holding.mana = holding.mana.min(stats[Stat::Capacity]);
            }
            let max = stats[Stat::Health];
            if max != health.max {
                // The share is kept, so that changing gear neither heals nor kills.
                let scaled =
                    i64::from(health.current) * i64::from(max) / i64::from(health.max.max(1));
                health.current = if health.is_full() {
                    max
                } else {
                    (scaled as i32).max(health.current.min(1))
                };
                health.max = max;
            }
        }
    }
}

fn ordinary(content: &Content, level: i32) -> Stats {
    let mut stats = Stats::at_level(level);
    stats.blow_energy = TURN_ENERGY;
    stats[Stat::Speed] = NORMAL_SPEED;
    stats[Stat::HealthPercent] = 100;
    stats[Stat::Regeneration] = 100;
    stats[Stat::Loudness] = content.rules.detection.loudness;
    stats[Stat::Capacity] = content.rules.source.base_capacity;
    stats
}

fn of_monster(content: &Content, monster: &MonsterDef) -> Stats {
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

fn of_person(
    content: &Content,
    character: &Character,
    experience: Experience,
    equipment: &Equipment,
) -> Stats {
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
    character
        .oaths
        .iter()
        .for_each(|&oath| stats.add(&content[oath].modifiers));
    stats.add(&content[character.background].modifiers);
    for (&mutation, &level) in &character.mutations {
        (0..level).for_each(|_| stats.add(&content[mutation].modifiers));
    }
    stats.eased = gods::patron(content, character).map_or_else(Vec::new, |god| god.eases.clone());
    for item in equipment.definitions(content) {
        stats.add(&item.modifiers);
        stats.detections.extend(item.detects);
        stats.immune.extend(&item.immune);
    }
    for item in equipment.definitions(content) {
        bear(content, item, &mut stats);
    }
    let lights = equipment.definitions(content).filter_map(|item| item.light);
    stats.light = lights
        .max_by_key(|light| light.radius)
        .filter(|_| !equipment.light_covered);
    arm(content, equipment, &mut stats);
    stats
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
        stats.blow_energy = weapon.delay * TURN_ENERGY / 10;
        stats[Stat::Encumbrance] += (3 * (weapon.delay - 12) / 2).max(0);
    }
}
