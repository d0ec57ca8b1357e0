//! The page for spending experience.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    components::Training,
    view::{cost_to_raise, planned_and_spare, skill_card, skill_ceiling},
};
use crate::{
    content::{Order, Skill, Tone},
    engine::{
        Action, Refusal, experience,
        view::{Card, Knowledge},
    },
    features::controls::ui::{
        orders::{AddOrder, ButtonGroup},
        pages::run_page,
        requests::PerformFromPage,
    },
    widgets::{Alternative, Choice, Entry, Menu, Page},
};

pub fn plugin(app: &mut App) {
    app.add_page_order(Order::Skills, skills_page()).add_button(
        ButtonGroup::Pages,
        Order::Skills,
        |it| it.me.own::<Training>().by_hand.then_some("Skills"),
    );
}

pub fn skills_page() -> Page {
    run_page("Skills", skills_menu).width(Page::WIDE).rows(9)
}

fn option(label: &str, is_taken: bool, action: Action) -> Alternative {
    Alternative::new(label, is_taken, Choice::of(PerformFromPage(action)))
}

fn skills_menu(knowledge: &Knowledge) -> Menu {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let (rules, experience, by_hand) = (
        &content.rules.growth,
        *me.experience,
        me.own::<Training>().by_hand,
    );
    let (plan, spare) = planned_and_spare(knowledge);
    let entry = |skill: Skill| {
        let (level, is_planned) = (me.character.skills.get(skill), plan.contains(&skill));
        let (cost, verdict) = cost_to_raise(knowledge, skill);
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
            card: Some(skill_card(knowledge, skill)),
            choice: Some(Choice::of(PerformFromPage(Action::RaiseSkill(skill)))),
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
        choice: Some(Choice::of(PerformFromPage(Action::FollowPlan(by_hand)))),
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
        format!("skills stop at {}", skill_ceiling(knowledge)),
        "Enter raises, and ← → plan".into(),
    ];
    Menu {
        title: format!("Skills · {} unspent", experience.pool / experience::POINT),
        intro: Card::default().facts(Tone::Faint, standing),
        entries: [spending]
            .into_iter()
            .chain(skills.into_iter().map(entry))
            .collect(),
        ..default()
    }
}
