//! What the bot does with the experience that its plan leaves over.

use crate::{
    content::Skill,
    model::Action,
    rules::training::{check_raise, cost},
    view::Knowledge,
};

const EXTRAS: [Skill; 8] = [
    Skill::Dodging,
    Skill::Perception,
    Skill::Stealth,
    Skill::BloodDominion,
    Skill::NatureLore,
    Skill::HolyAlliance,
    Skill::Evocation,
    Skill::Wizardry,
];

/// Raises the lowest of its extras, but keeps enough for the plan to use the next level.
pub fn spend_surplus(knowledge: &Knowledge) -> Option<Action> {
    let (me, rules) = (&*knowledge.me, &knowledge.content.rules.growth);
    let level = |skill| me.character.skills.get(skill);
    let plan = me.training.plan(me.character, &knowledge.content);
    let reserve: i64 = plan.iter().map(|&skill| cost(rules, level(skill))).sum();
    let skill = EXTRAS.into_iter().min_by_key(|&skill| level(skill))?;
    let is_spare = me.experience.pool >= reserve + cost(rules, level(skill));
    (is_spare && check_raise(rules, level(skill), *me.experience).is_ok())
        .then_some(Action::RaiseSkill(skill))
}
