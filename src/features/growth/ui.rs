//! The page for spending experience.

use bevy::prelude::*;
use itertools::Itertools;
use strum::VariantArray;

use super::{
    components::Training,
    view::{cost_to_raise, next_level_gives, planned_and_spare, skill_card, skill_ceiling},
};
use crate::{
    content::{Order, Skill, Tone, say, text},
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
        |it| {
            it.me
                .own::<Training>()
                .by_hand
                .then_some(text!(it, "growth.skills"))
        },
    );
}

pub fn skills_page() -> Page {
    run_page("Skills", skills_menu).width(Page::FULL).columns(2)
}

fn option(label: &str, is_taken: bool, action: Action) -> Alternative {
    Alternative::new(label, is_taken, Choice::of(PerformFromPage(action)))
}

fn skills_menu(knowledge: &Knowledge) -> Menu {
    let me = &*knowledge.me;
    let by_hand = me.own::<Training>().by_hand;
    let (plan, spare) = planned_and_spare(knowledge);
    let entry = |&skill: &Skill| {
        let title = format!(
            "{} {}",
            skill.title(knowledge.language()),
            me.character.skills.get(skill)
        );
        let (cost, verdict) = cost_to_raise(knowledge, skill);
        let entry = match by_hand {
            true => Entry {
                choice: Some(Choice::of(PerformFromPage(Action::RaiseSkill(skill)))),
                ..Entry::note(
                    if verdict.is_ok() {
                        Tone::Good
                    } else {
                        Tone::Plain
                    },
                    title,
                )
            },
            false => {
                let toggle = Action::PlanSkill(skill, !plan.contains(&skill));
                Entry::check_box(
                    None,
                    &title,
                    plan.contains(&skill),
                    Choice::of(PerformFromPage(toggle)),
                )
            }
        };
        let price = match verdict {
            Err(Refusal::SkillAtCeiling) => text!(knowledge, "growth.at_your_limit").into(),
            _ => say!(knowledge, "growth.costs_cost", cost),
        };
        Entry {
            detail: say!(
                knowledge,
                "growth.next_next_level",
                gain = next_level_gives(knowledge, skill),
                price
            ),
            card: Some(skill_card(knowledge, skill)),
            ..entry
        }
    };
    let surplus = match spare
        .iter()
        .map(|it| it.title(knowledge.language()))
        .join(", ")
    {
        none if none.is_empty() => none,
        spare => say!(knowledge, "growth.once_those_are", spare),
    };
    let how = match by_hand {
        true => text!(knowledge, "growth.choose_skill_to").into(),
        false => say!(knowledge, "growth.experience_raises_lowest", surplus),
    };
    let spending = Entry {
        card: Some(Card::default().line(Tone::Plain, text!(knowledge, "growth.experience_can_be"))),
        choice: Some(Choice::of(PerformFromPage(Action::FollowPlan(by_hand)))),
        options: vec![
            option(
                text!(knowledge, "growth.for_me"),
                !by_hand,
                Action::FollowPlan(true),
            ),
            option(
                text!(knowledge, "growth.by_hand"),
                by_hand,
                Action::FollowPlan(false),
            ),
        ],
        ..Entry::note(Tone::Warning, text!(knowledge, "growth.spend_experience"))
    };
    let limit = say!(
        knowledge,
        "growth.at_level_no",
        level = me.stats.level,
        skill_ceiling = skill_ceiling(knowledge)
    );
    Menu {
        title: say!(
            knowledge,
            "growth.skills_experience_unspent",
            pool = me.experience.pool / experience::POINT
        ),
        intro: Card::default().line(Tone::Faint, format!("{how} {limit}")),
        entries: [spending]
            .into_iter()
            .chain(Skill::VARIANTS.iter().map(entry))
            .collect(),
        ..default()
    }
}
