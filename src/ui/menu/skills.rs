//! Spending experience, and the talents that skills bring.

use bevy::prelude::default;
use strum::VariantArray;

use super::{Alternative, Entry, Menu};
use crate::{
    content::{Skill, Tone, counted},
    model::{Action, Refusal},
    rules::{
        experience::{self, POINT},
        training,
    },
    ui::input::Choice,
    view::{
        Attack, Knowledge,
        describe::{self, Card},
    },
};

fn option(label: &str, is_taken: bool, action: Action) -> Alternative {
    Alternative::new(label, is_taken, Choice::Train(action))
}

pub fn skills(knowledge: &Knowledge) -> Menu {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let (rules, experience, by_hand) = (&content.rules.growth, *me.experience, me.training.by_hand);
    let plan = me.training.plan(me.character, content);
    let spare = training::spare_skills(content, me.character, plan, *me.schooling);
    let entry = |skill: Skill| {
        let (level, is_planned) = (me.character.skills.get(skill), plan.contains(&skill));
        let cost = training::cost(rules, level) / POINT;
        let verdict = training::check_raise(rules, level, experience);
        let (tone, detail) = match verdict {
            Ok(()) => (Tone::Good, format!("raise for {cost}")),
            Err(Refusal::SkillAtCeiling) => (Tone::Plain, "at the ceiling".into()),
            Err(_) => (
                if level > 0 { Tone::Plain } else { Tone::Faint },
                format!("needs {cost}"),
            ),
        };
        Entry {
            detail,
            card: Some(describe::skill(knowledge, skill)),
            choice: Some(Choice::Train(Action::RaiseSkill(skill))),
            options: vec![
                option("In the plan", is_planned, Action::PlanSkill(skill, true)),
                option(
                    if spare.contains(&skill) {
                        "Spare"
                    } else {
                        "Not"
                    },
                    !is_planned,
                    Action::PlanSkill(skill, false),
                ),
            ],
            ..Entry::note(tone, format!("{} {level}", skill.title()))
        }
    };
    let spare: Vec<_> = spare.iter().map(|it| it.title()).collect();
    let surplus = match spare.is_empty() {
        true => String::new(),
        false => format!(" What it cannot use goes to {}.", spare.join(", ")),
    };
    let about = format!(
        "The plan raises its lowest skill after each kill.{surplus} By hand, experience waits in the pool."
    );
    let spending = Entry {
        card: Some(Card::default().line(Tone::Plain, about)),
        choice: Some(Choice::Train(Action::FollowPlan(by_hand))),
        options: vec![
            option("By the plan", !by_hand, Action::FollowPlan(true)),
            option("By hand", by_hand, Action::FollowPlan(false)),
        ],
        ..Entry::note(Tone::Warning, "Spend")
    };
    // The background's skills come first. Sorting by the player's own plan would move rows as it is edited.
    let mut skills = Skill::VARIANTS.to_vec();
    let usual = &content[me.character.background].plan;
    skills.sort_by_key(|skill| {
        usual
            .iter()
            .position(|it| it == skill)
            .unwrap_or(usize::MAX)
    });
    let standing = [
        format!("level {}", me.stats.level),
        format!("experience value {}", experience::value(rules, experience)),
        format!("skills stop at {}", training::ceiling(rules, experience)),
        "Enter raises, and ← → plan".into(),
    ];
    Menu {
        title: format!("Skills · {} unspent", experience.pool / POINT),
        intro: Card::default().facts(Tone::Faint, standing),
        entries: [spending]
            .into_iter()
            .chain(skills.into_iter().map(entry))
            .collect(),
        ..default()
    }
}

pub fn talents(knowledge: &Knowledge) -> Menu {
    let content = &*knowledge.content;
    let entry = |(attack, key)| {
        let (icon, card) = match attack {
            Attack::Stored => knowledge.me.library.stored.map(|id| {
                (
                    content[id].icon,
                    Card::new(&content[id].name).line(
                        Tone::Source,
                        "It is woven already, and takes no mana and no time.",
                    ),
                )
            })?,
            Attack::Talent(id) => (content[id].icon, describe::talent(knowledge, id)),
            _ => knowledge
                .missiles_for(attack)
                .map(|item| (content[item.kind].look, describe::item(knowledge, item)))?,
        };
        let (tone, detail) = match knowledge.turns_until_ready(attack) {
            0 => (Tone::Plain, "ready".into()),
            turns => (Tone::Faint, format!("in {}", counted(turns, "turn"))),
        };
        let choice = Choice::using(knowledge, attack, knowledge.ability(attack)?);
        let name = describe::attack_name(knowledge, attack);
        Some(Entry {
            icon: Some(icon),
            tone,
            detail,
            card: Some(card),
            ..Entry::new(key, name, choice)
        })
    };
    let entries: Vec<_> = knowledge
        .talents_and_devices()
        .into_iter()
        .zip('a'..='z')
        .filter_map(entry)
        .collect();
    let none =
        "You have none. Some peoples have a talent, and so do the lores, Stealth and Burglary.";
    Menu {
        title: "Talents and devices".into(),
        intro: Card::default().line(Tone::Faint, if entries.is_empty() { none } else { "" }),
        entries,
        ..default()
    }
}
