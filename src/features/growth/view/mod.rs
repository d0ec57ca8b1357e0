//! What a skill is good for, what raising it takes, and where the plan sends experience.

pub mod wording;

use bevy::prelude::*;

use super::{components::Training, training};
use crate::{
    content::{Content, Gift, Line, MAX_LEVEL, MAX_SKILL, Skill, SkillLevels, Stat, Tone, counted},
    engine::{
        ORDINARY_STRENGTH, Refusal, experience,
        view::{Card, Knowledge, listed, names},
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
        training::check_raise(rules, level, *knowledge.me.experience),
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
        true => format!("+{hits}% to hit, +1 damage"),
        false => format!("+{hits}% to hit"),
    };
    let gain = match skill {
        _ if next > MAX_SKILL => return "nothing".into(),
        Skill::Spellcasting => "+1 mana, surer spells".into(),
        Skill::Evocation => format!("+{} power for devices", rules.growth.power_per_skill),
        Skill::NatureLore => "sense animals better".into(),
        Skill::HolyAlliance => "sense demons better".into(),
        Skill::BloodDominion => "sense the undead better".into(),
        Skill::Wizardry => "learn foes' powers sooner".into(),
        Skill::Stealth => format!("{}% less noise", 100 - rules.awareness.stealth_leaves),
        Skill::Perception => format!("+{}% hearing", rules.detection.hearing_per_perception),
        Skill::Burglary => format!("+{}% to pick locks", rules.doors.pick_per_burglary),
        Skill::Blades | Skill::Bludgeons => {
            weapon(next + me.stats[Stat::Strength] - ORDINARY_STRENGTH)
        }
        Skill::Archery => weapon(next),
        Skill::Armour if next % rules.combat.skill_per_armour == 0 => "+1 to body armour".into(),
        Skill::Armour => "easier casting in armour".into(),
        Skill::Dodging => format!("hit {hits}% less often"),
        _ => match me
            .character
            .spells
            .iter()
            .filter(|&&it| content[it].schools.contains(&skill))
            .count()
        {
            0 => "helps no spell that you know".into(),
            count => format!("{} surer and stronger", counted(count, "spell")),
        },
    };
    let talents = content.talents.values().filter(|it| matches!(it.from, Gift::Skill(giver, from) if giver == skill && i32::from(from) == next));
    match talents.count() {
        0 => gain,
        count => format!("{gain}, {}", counted(count, "talent")),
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
                    Quarry::Kind(wanted) => names::those_who_are(wanted),
                    Quarry::Casters => "casters".into(),
                };
                match sense.full_range {
                    0 => format!("{whom} to {}", counted(sense.range, "cell")),
                    full => format!(
                        "{whom} to {}, and in full to {full}",
                        counted(sense.range, "cell")
                    ),
                }
            })
    };
    let talents = content
        .talents
        .values()
        .filter_map(|talent| match talent.from {
            Gift::Skill(giver, from) if giver == skill => {
                Some(format!("{} from level {from}", talent.name))
            }
            _ => None,
        });
    let spells = character.spells.iter().map(|&spell| &content[spell]);
    let spells = spells
        .filter(|spell| spell.schools.contains(&skill))
        .map(|spell| spell.name.clone());
    Card::new(format!("{} {level}", skill.title()))
        .line(Tone::Plain, skill_uses(content, skill))
        .facts(
            Tone::Good,
            listed("now finds", senses_at(level))
                .into_iter()
                .chain(listed("next finds", senses_at(level + 1)).filter(|_| level < MAX_SKILL)),
        )
        .facts(
            Tone::Source,
            listed("gives", talents)
                .into_iter()
                .chain(listed("you know", spells)),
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
        Skill::Spellcasting => {
            "Each level is a point of mana, and makes every spell a little surer and stronger."
                .into()
        }
        Skill::Evocation => format!(
            "Each level gives devices and thrown things {} power, and recharges devices {}% faster.",
            rules.growth.power_per_skill, rules.growth.recharge_per_evocation,
        ),
        Skill::NatureLore => format!(
            "Senses animals through walls. Each level teaches you any monster's toughness and blows {haste}% sooner."
        ),
        Skill::HolyAlliance => {
            format!("Senses demons through walls, and from level {high} all that is evil.")
        }
        Skill::BloodDominion => "Senses the undead through walls.".into(),
        Skill::Wizardry => format!(
            "Each level teaches you how a monster uses its powers {haste}% sooner, and makes {} easier and safer to study. From level {high} it senses all who can cast.",
            content.messages.words(Line("RelicName")),
        ),
        Skill::Stealth => format!(
            "Each level takes {}% off your noise and your chance of being noticed, and adds {}% to an ambush and, in the dark, {}% to hearing.",
            100 - rules.awareness.stealth_leaves,
            combat.ambush_per_stealth,
            detection.dark_hearing_per_stealth,
        ),
        Skill::Perception => format!(
            "Each level adds {}% to hearing. From level {} it shows mimics, and the invisible beside you; from {high} you hear far off.",
            detection.hearing_per_perception, detection.keen_skill,
        ),
        Skill::Burglary => format!(
            "Locks doors. Each level adds {}% to picking a lock and strengthens your traps. For members of {} it adds {}% to hearing, and every {} a cell to each lore.",
            rules.doors.pick_per_burglary,
            content.messages.words(Line("GuildName")),
            detection.hearing_per_burglary,
            counted(detection.burglary_per_cell, "level")
        ),
        Skill::Blades | Skill::Bludgeons | Skill::Archery => format!(
            "With such a weapon each level hits {}% more often, and every {per_damage} add a point of damage.",
            combat.hit_per_point,
        ),
        Skill::Armour => format!(
            "Every {} add a point to body armour, and each makes casting in it easier.",
            counted(combat.skill_per_armour, "level")
        ),
        Skill::Dodging => format!(
            "With each level you are hit {}% less often.",
            combat.hit_per_point
        ),
        _ => {
            let spells = content
                .spells
                .values()
                .filter(|it| it.schools.contains(&skill));
            let examples = listed(
                ", such as",
                spells.take(SCHOOL_EXAMPLES).map(|it| it.name.clone()),
            );
            format!(
                "A school of magic. Each level makes its spells surer and stronger{}.",
                examples.unwrap_or_default()
            )
        }
    }
}
