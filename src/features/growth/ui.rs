//! The page for spending experience.

use bevy::prelude::*;
use itertools::Itertools;
use strum::VariantArray;

use super::{
    components::Training,
    view::{cost_to_raise, next_level_gives, planned_and_spare, skill_card, skill_ceiling},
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
        let title = format!("{} {}", skill.title(), me.character.skills.get(skill));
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
            Err(Refusal::SkillAtCeiling) => "at your limit".into(),
            _ => format!("costs {cost}"),
        };
        Entry {
            detail: format!("next: {} · {price}", next_level_gives(knowledge, skill)),
            card: Some(skill_card(knowledge, skill)),
            ..entry
        }
    };
    let surplus = match spare.iter().map(|it| it.title()).join(", ") {
        none if none.is_empty() => none,
        spare => format!(" Once those are at your limit, it raises {spare}."),
    };
    let how = match by_hand {
        true => "Choose a skill to raise it with your unspent experience.".into(),
        false => format!(
            "Experience raises the lowest of the ticked skills. Choose a skill to tick it or untick it.{surplus}"
        ),
    };
    let spending = Entry {
        card: Some(Card::default().line(Tone::Plain, "Experience can be spent for you after each kill, or saved up until you choose a skill here.")),
        choice: Some(Choice::of(PerformFromPage(Action::FollowPlan(by_hand)))),
        options: vec![option("For me", !by_hand, Action::FollowPlan(true)), option("By hand", by_hand, Action::FollowPlan(false))],
        ..Entry::note(Tone::Warning, "Spend experience")
    };
    let limit = format!(
        "At level {}, no skill can go past {}.",
        me.stats.level,
        skill_ceiling(knowledge)
    );
    Menu {
        title: format!(
            "Skills · {} experience unspent",
            me.experience.pool / experience::POINT
        ),
        intro: Card::default().line(Tone::Faint, format!("{how} {limit}")),
        entries: [spending]
            .into_iter()
            .chain(Skill::VARIANTS.iter().map(entry))
            .collect(),
        ..default()
    }
}
