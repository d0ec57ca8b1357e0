//! What a skill is good for, what raising it takes, and where the plan sends experience.

pub mod wording;

use bevy::prelude::*;

use super::{components::Training, training};
use crate::{
    content::{
        Content, Gift, Line, MAX_LEVEL, MAX_SKILL, Skill, SkillLevels, Stat, Tone, say, text,
    },
    engine::{
        ORDINARY_STRENGTH, Refusal, experience,
        view::{Card, Knowledge, listed},
    },
    features::{
        detection::skills::{Quarry, skill_senses},
        embrace::components::Schooling,
    },
};

/// How many spells stand for a school.
const SCHOOL_EXAMPLES: usize = 3;

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

/// How far the character has come, for the bar under their name: from 0 to 1 of the way to the next level.
pub fn progress_to_next_level(knowledge: &Knowledge) -> f32 {
    let needed = |level| experience::needed_for(&knowledge.content.rules.growth, level) as f32;
    let (level, total) = (
        knowledge.me.stats.level,
        knowledge.me.experience.total() as f32,
    );
    match level < MAX_LEVEL {
        true => (total - needed(level)) / (needed(level + 1) - needed(level)),
        false => 1.0,
    }
}

/// The points that raising a skill takes, and whether it can be done now.
pub fn cost_to_raise(knowledge: &Knowledge, skill: Skill) -> (i64, Result<(), Refusal>) {
    let (rules, level) = (
        &knowledge.content.rules.growth,
        knowledge.me.character.skills.get(skill),
    );
    (
        training::cost(rules, level) / experience::POINT,
        training::check_vow(skill, *knowledge.me.own()).and(training::check_raise(
            rules,
            level,
            *knowledge.me.experience,
        )),
    )
}

pub fn skill_ceiling(knowledge: &Knowledge) -> i32 {
    training::ceiling(&knowledge.content.rules.growth, *knowledge.me.experience)
}

/// The skills of the plan, and those that get what it cannot use.
pub fn planned_and_spare<'a>(knowledge: &'a Knowledge) -> (&'a [Skill], Vec<Skill>) {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let plan = me.own::<Training>().plan(me.character, content);
    (
        plan,
        training::spare_skills(content, me.character, plan, *me.own::<Schooling>()),
    )
}

/// In a few words, and then any talent that comes with it.
pub fn next_level_gives(knowledge: &Knowledge, skill: Skill) -> String {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let (rules, next) = (&content.rules, me.character.skills.get(skill) + 1);
    let (hits, per_damage) = (rules.combat.hit_per_point, rules.combat.points_per_damage);
    let weapon = |points: i32| match points / per_damage > (points - 1) / per_damage {
        true => say!(content, "growth.to_hit_damage", hits),
        false => say!(content, "growth.to_hit", hits),
    };
    let gain = match skill {
        _ if next > MAX_SKILL => return text!(content, "growth.nothing").into(),
        Skill::Spellcasting => text!(content, "growth.mana_surer_spells").into(),
        Skill::Evocation => say!(
            content,
            "growth.power_for_devices",
            power_per_skill = rules.growth.power_per_skill
        ),
        Skill::NatureLore => text!(content, "growth.sense_animals_better").into(),
        Skill::HolyAlliance => text!(content, "growth.sense_demons_better").into(),
        Skill::BloodDominion => text!(content, "growth.sense_undead_better").into(),
        Skill::Wizardry => text!(content, "growth.learn_foes_powers").into(),
        Skill::Stealth => say!(
            content,
            "growth.less_noise",
            percent = 100 - rules.awareness.stealth_leaves
        ),
        Skill::Perception => say!(
            content,
            "growth.hearing",
            hearing_per_perception = rules.detection.hearing_per_perception
        ),
        Skill::Burglary => say!(
            content,
            "growth.to_pick_locks",
            pick_per_burglary = rules.doors.pick_per_burglary
        ),
        Skill::Blades | Skill::Bludgeons => {
            weapon(next + me.stats[Stat::Strength] - ORDINARY_STRENGTH)
        }
        Skill::Archery => weapon(next),
        Skill::Armour if next % rules.combat.skill_per_armour == 0 => {
            text!(content, "growth.to_body_armour").into()
        }
        Skill::Armour => text!(content, "growth.easier_casting_in").into(),
        Skill::Dodging => say!(content, "growth.hit_less_often", hits),
        _ => match me
            .character
            .spells
            .iter()
            .filter(|&&it| content[it].schools.contains(&skill))
            .count()
        {
            0 => text!(content, "growth.helps_no_spell").into(),
            count => say!(content, "growth.spells_surer_and", spells = count),
        },
    };
    let talents = content.talents.values().filter(|it| matches!(it.from, Gift::Skill(giver, from) if giver == skill && i32::from(from) == next));
    match talents.count() {
        0 => gain,
        count => format!(
            "{gain}, {}",
            say!(content, "count.talents", talents = count)
        ),
    }
}

pub fn skill_card(knowledge: &Knowledge, skill: Skill) -> Card {
    let (content, character) = (&*knowledge.content, knowledge.me.character);
    let level = character.skills.get(skill);
    let senses_at = |level| {
        let mut skills: SkillLevels = character.skills;
        skills.set(skill, level);
        let senses =
            skill_senses(&content.rules.detection, &skills, character.in_guild).into_iter();
        senses
            .filter(move |sense| sense.skill == skill)
            .map(|sense| {
                let whom = match sense.finds {
                    Quarry::Kind(wanted) => content.language().label(wanted).to_owned(),
                    Quarry::Casters => text!(content, "growth.casters").into(),
                };
                match sense.full_range {
                    0 => say!(content, "growth.to_cells", whom, cells = sense.range),
                    full => say!(
                        content,
                        "growth.to_cells_and",
                        whom,
                        cells = sense.range,
                        full
                    ),
                }
            })
    };
    let talents = content
        .talents
        .values()
        .filter_map(|talent| match talent.from {
            Gift::Skill(giver, from) if giver == skill => Some(say!(
                content,
                "growth.from_level",
                talent = talent.name,
                from
            )),
            _ => None,
        });
    let spells = character.spells.iter().map(|&spell| &content[spell]);
    let spells = spells
        .filter(|spell| spell.schools.contains(&skill))
        .map(|spell| spell.name.clone());
    Card::new(format!("{} {level}", skill.title(content.language())))
        .line(Tone::Plain, skill_uses(content, skill))
        .facts(
            Tone::Good,
            listed(text!(content, "growth.now_finds"), senses_at(level))
                .into_iter()
                .chain(
                    listed(text!(content, "growth.next_finds"), senses_at(level + 1))
                        .filter(|_| level < MAX_SKILL),
                ),
        )
        .facts(
            Tone::Source,
            listed(text!(content, "growth.gives"), talents)
                .into_iter()
                .chain(listed(text!(content, "growth.you_know"), spells)),
        )
}

pub fn skill_uses(content: &Content, skill: Skill) -> String {
    let rules = &content.rules;
    let (detection, combat) = (&rules.detection, &rules.combat);
    let (high, haste, per_damage) = (
        detection.high_skill,
        rules.memory.haste_per_skill,
        combat.points_per_damage,
    );
    match skill {
        Skill::Spellcasting => text!(content, "growth.each_level_is").into(),
        Skill::Evocation => say!(
            content,
            "growth.each_level_gives",
            power_per_skill = rules.growth.power_per_skill,
            recharge_per_evocation = rules.growth.recharge_per_evocation
        ),
        Skill::NatureLore => say!(content, "growth.senses_animals_through", haste),
        Skill::HolyAlliance => {
            say!(content, "growth.senses_demons_through", high)
        }
        Skill::BloodDominion => text!(content, "growth.senses_undead_through").into(),
        Skill::Wizardry => say!(
            content,
            "growth.each_level_teaches",
            haste,
            relic = content.messages.words(Line("RelicName")),
            high
        ),
        Skill::Stealth => say!(
            content,
            "growth.each_level_takes",
            percent = 100 - rules.awareness.stealth_leaves,
            ambush_per_stealth = combat.ambush_per_stealth,
            dark_hearing_per_stealth = detection.dark_hearing_per_stealth
        ),
        Skill::Perception => say!(
            content,
            "growth.each_level_adds",
            hearing_per_perception = detection.hearing_per_perception,
            keen_skill = detection.keen_skill,
            high
        ),
        Skill::Burglary => say!(
            content,
            "growth.locks_doors_each",
            pick_per_burglary = rules.doors.pick_per_burglary,
            guild = content.messages.words(Line("GuildName")),
            hearing_per_burglary = detection.hearing_per_burglary,
            levels = detection.burglary_per_cell
        ),
        Skill::Blades | Skill::Bludgeons | Skill::Archery => say!(
            content,
            "growth.with_such_weapon",
            hit_per_point = combat.hit_per_point,
            per_damage
        ),
        Skill::Armour => say!(
            content,
            "growth.every_levels_add",
            levels = combat.skill_per_armour
        ),
        Skill::Dodging => say!(
            content,
            "growth.with_each_level",
            hit_per_point = combat.hit_per_point
        ),
        _ => {
            let spells = content
                .spells
                .values()
                .filter(|it| it.schools.contains(&skill));
            let examples = listed(
                text!(content, "growth.such_as"),
                spells.take(SCHOOL_EXAMPLES).map(|it| it.name.clone()),
            );
            say!(
                content,
                "growth.school_of_magic",
                examples = examples.unwrap_or_default()
            )
        }
    }
}
