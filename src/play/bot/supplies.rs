//! What the bot has to hand.

use crate::{
    content::{Ability, Effect, Hindrance, Shape},
    model::{Action, Item},
    rules::embrace::mana_cost,
    view::{Attack, Knowledge, burnout_warning},
};

/// Everything that it could do now without risking burnout.
pub fn arsenal(knowledge: &Knowledge) -> Vec<Attack> {
    let mut arsenal = abilities(knowledge, |_| true);
    arsenal.push(Attack::Melee);
    arsenal
}

/// Whether one can be used is costly to find out, so `is_wanted` is asked first.
fn abilities(knowledge: &Knowledge, is_wanted: impl Fn(&Ability) -> bool) -> Vec<Attack> {
    let me = &knowledge.me;
    let is_confused = me.stats.is(Hindrance::Confused);
    let can_channel = knowledge.bar_to_casting().is_none();
    let is_legible =
        |item: Item| !knowledge.content[item.kind].scroll || knowledge.can_read(item).is_ok();
    let spells = me
        .stats
        .spells
        .iter()
        .copied()
        .filter(|_| can_channel)
        .map(Attack::Cast);
    let is_skilled = |attack| {
        let relic = knowledge
            .missiles_for(attack)
            .and_then(|item| knowledge.content[item.kind].relic);
        relic.is_none_or(|it| it.answers_to(&me.stats.skills))
    };
    let items = me
        .pack
        .iter()
        .filter(|&(_, item)| is_legible(item))
        .map(|(index, _)| Attack::Use(index));
    let talents = knowledge
        .talents_and_devices()
        .into_iter()
        .filter(|it| matches!(it, Attack::Talent(_) | Attack::Stored));
    let is_usable = |&attack: &Attack| {
        let can_aim = |ability: &Ability| !is_confused || ability.shape.range().is_none();
        let is_affordable = |it| {
            mana_cost(&knowledge.content, &knowledge.guises, Some(me.pack), it).is_none()
                || (can_channel && burnout_warning(knowledge, it).is_none())
        };
        knowledge
            .ability(attack)
            .is_some_and(|it| is_wanted(it) && can_aim(it))
            && is_affordable(attack.at(knowledge.here(), knowledge.here()))
            && is_skilled(attack)
            && knowledge.may(attack.at(knowledge.here(), knowledge.here()))
            && knowledge.turns_until_ready(attack) == 0
    };
    talents
        .chain(items)
        .chain([Attack::Shoot])
        .chain(spells)
        .filter(is_usable)
        .collect()
}

/// A talent, an item, or a spell if the Source is held, that has such an effect.
pub fn ready_with(
    knowledge: &Knowledge,
    is_wanted: impl Fn(Shape, &Effect) -> bool,
) -> Option<Attack> {
    let suits = |ability: &Ability| {
        ability
            .effects
            .iter()
            .any(|effect| is_wanted(ability.shape, effect))
    };
    let is_ready =
        |attack: &Attack| !matches!(attack, Attack::Cast(_)) || knowledge.me.holding.is_some();
    abilities(knowledge, suits).into_iter().find(is_ready)
}

/// Uses whatever is ready that has such an effect on its user.
pub fn on_self(knowledge: &Knowledge, is_wanted: impl Fn(&Effect) -> bool) -> Option<Action> {
    let found = ready_with(knowledge, |shape, effect| {
        shape == Shape::Caster && is_wanted(effect)
    });
    found.map(|attack| attack.at(knowledge.here(), knowledge.here()))
}

/// Casts such a spell on itself at leisure, embracing first if that is certain.
pub fn cast_on_self(knowledge: &Knowledge, is_wanted: impl Fn(&Effect) -> bool) -> Option<Action> {
    (knowledge.me.holding.is_some() || knowledge.can_embrace_surely()).then_some(())?;
    abilities(knowledge, |ability| ability.effects.iter().any(&is_wanted))
        .into_iter()
        .find(|attack| matches!(attack, Attack::Cast(_)))
        .map(|attack| attack.at(knowledge.here(), knowledge.here()))
}
