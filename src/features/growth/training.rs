//! Spending the pool on skills, by hand or by plan.

use bevy::{ecs::query::QueryData, prelude::*};

use super::components::Training;
use crate::{
    content::{Content, GrowthRules, MAX_SKILL, Skill, Standing},
    engine::*,
    features::embrace::components::Schooling,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::RaiseSkill(..)), check)
        .add_rule(
            Stage::Perform,
            on_action!(Action::RaiseSkill(..) | Action::PlanSkill(..) | Action::FollowPlan(..)),
            change_training,
        )
        .add_rule(
            Stage::Aftermath,
            When::holds(there_is_news.or_else(|current: Res<CurrentAction>| {
                current.action() == Some(Action::FollowPlan(true))
            })),
            follow_plan,
        );
}

/// The highest that any skill can be raised for now.
pub fn ceiling(rules: &GrowthRules, experience: Experience) -> i32 {
    (experience::level(rules, experience) + rules.skill_lead).min(MAX_SKILL)
}

/// The thousandths of experience that it takes to raise a skill that stands at `level`.
pub fn cost(rules: &GrowthRules, level: i32) -> i64 {
    experience::POINT * i64::from(rules.skill_cost * (level + 1))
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

fn change_training(mut acting: Acting, content: Res<Content>, mut pupils: Query<Pupil>) {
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

/// Where the experience goes that a plan cannot use.
pub fn spare_skills(
    content: &Content,
    character: &Character,
    plan: &[Skill],
    schooling: Schooling,
) -> Vec<Skill> {
    let background = &content[character.background];
    let is_spare = |&skill: &Skill| {
        let was_struck_out = !background.free && background.plan.contains(&skill);
        // A faction's test weighs magic against these.
        let spoils_test = schooling.standing == Standing::Enrolled
            && (skill.is_fighting() || skill.is_sneaking());
        !(plan.is_empty() || plan.contains(&skill) || was_struck_out || spoils_test)
            && check_vow(skill, schooling).is_ok()
    };
    content
        .rules
        .growth
        .spare_skills
        .iter()
        .copied()
        .filter(is_spare)
        .collect()
}

/// Raises the lowest skill of the plan for as long as the pool and the ceiling allow. It keeps
/// enough to raise each of those once more, and spends the rest on the spare skills.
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
    let spare = spare_skills(&content, &pupil.character, &plan, *pupil.schooling);
    let mut spend_on = |pupil: &mut PupilItem, skills: &[Skill], reserve: i64| {
        while let Some(&skill) = skills
            .iter()
            .min_by_key(|&&it| pupil.character.skills.get(it))
            && let level = pupil.character.skills.get(skill)
            && check_raise(rules, level, *pupil.experience).is_ok()
            && pupil.experience.pool >= reserve + cost(rules, level)
        {
            acting.events.write(pupil.raise(rules, skill));
        }
    };
    spend_on(&mut pupil, &plan, 0);
    let levels = plan.iter().map(|&it| pupil.character.skills.get(it));
    let reserve = levels
        .filter(|&it| it < MAX_SKILL)
        .map(|it| cost(rules, it))
        .sum();
    spend_on(&mut pupil, &spare, reserve);
}
