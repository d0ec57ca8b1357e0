//! Spending the pool on skills, by hand or by plan.

use bevy::{ecs::query::QueryData, prelude::*};

use super::experience::{POINT, level};
use crate::{
    content::{Content, GrowthRules, MAX_SKILL, Skill},
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (
            check.in_set(Step::Check),
            obey.in_set(Step::Perform),
            follow_plan
                .in_set(Step::Train)
                .run_if(there_is_news.or_else(action_is(|it| it == Action::FollowPlan(true)))),
        ),
    );
}

/// The highest that any skill can be raised for now.
pub fn ceiling(rules: &GrowthRules, experience: Experience) -> i32 {
    (level(rules, experience) + rules.skill_lead).min(MAX_SKILL)
}

/// The thousandths of experience that it takes to raise a skill that stands at `level`.
pub fn cost(rules: &GrowthRules, level: i32) -> i64 {
    POINT * i64::from(rules.skill_cost * (level + 1))
}

pub fn check_raise(rules: &GrowthRules, level: i32, experience: Experience) -> Result<(), Refusal> {
    ensure(level < ceiling(rules, experience), Refusal::SkillAtCeiling)?;
    ensure(cost(rules, level) <= experience.pool, Refusal::PoolTooSmall)
}

pub fn check_vow(skill: Skill, schooling: Schooling) -> Result<(), Refusal> {
    ensure(
        !(schooling.forsworn && skill.is_weapon()),
        Refusal::Forsworn,
    )
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Pupil {
    entity: Entity,
    character: &'static mut Character,
    experience: &'static mut Experience,
    training: &'static mut Training,
    schooling: &'static Schooling,
}

impl PupilItem<'_, '_> {
    fn raise(&mut self, rules: &GrowthRules, skill: Skill) -> GameEvent {
        let level = self.character.skills.get(skill);
        self.experience.pool -= cost(rules, level);
        self.experience.spent += cost(rules, level);
        self.character.skills.set(skill, level + 1);
        EventKind::RaisedSkill(skill, level + 1).of(self.entity)
    }
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    pupils: Query<(&Character, &Experience, &Schooling)>,
) {
    if let Some((actor, Action::RaiseSkill(skill))) = acting.get()
        && let Ok((character, &experience, &schooling)) = pupils.get(actor)
    {
        acting.require(check_vow(skill, schooling).and(check_raise(
            &content.rules.growth,
            character.skills.get(skill),
            experience,
        )));
    }
}

fn obey(mut acting: Acting, content: Res<Content>, mut pupils: Query<Pupil>) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok(mut pupil) = pupils.get_mut(actor) else {
        return;
    };
    match action {
        Action::RaiseSkill(skill) => drop(
            acting
                .events
                .write(pupil.raise(&content.rules.growth, skill)),
        ),
        Action::PlanSkill(skill, is_wanted) => {
            let mut plan = pupil.training.plan(&pupil.character, &content).to_vec();
            plan.retain(|&planned| planned != skill);
            plan.extend(is_wanted.then_some(skill));
            pupil.training.own_plan = Some(plan);
        }
        Action::FollowPlan(follows) => pupil.training.by_hand = !follows,
        _ => {}
    }
}

/// Raises the lowest skill of the plan for as long as the pool and the ceiling allow.
///
/// It waits for a kill or for the order to follow the plan, so that a plan can be edited in peace.
fn follow_plan(
    mut acting: Acting,
    content: Res<Content>,
    mut pupil: Single<Pupil, Without<Dead>>,
    slain: Query<(), With<Dead>>,
) {
    let is_ordered = matches!(acting.get(), Some((_, Action::FollowPlan(true))));
    if pupil.training.by_hand || (slain.is_empty() && !is_ordered) {
        return;
    }
    let rules = &content.rules.growth;
    let mut plan = pupil.training.plan(&pupil.character, &content).to_vec();
    plan.retain(|&skill| check_vow(skill, *pupil.schooling).is_ok());
    while let Some(&skill) = plan
        .iter()
        .min_by_key(|&&skill| pupil.character.skills.get(skill))
        && check_raise(rules, pupil.character.skills.get(skill), *pupil.experience).is_ok()
    {
        acting.events.write(pupil.raise(rules, skill));
    }
}
