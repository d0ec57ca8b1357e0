//! What the bot has to hand.

use crate::{
    content::{Ability, Effect, Hindrance, Id, Shape, SpellDef, TalentDef},
    engine::{
        Action, Item, scaled,
        view::{Attack, Knowledge, chance_past_hurdles},
    },
    features::{
        abilities::mundane,
        abilities::view::{chance_to_make, missiles_for, talents_and_devices, turns_until_ready},
        books::view::can_read,
        embrace::{
            odds::mana_cost,
            view::{bar_to_casting, can_embrace_surely, embrace_odds, risks::mana_to_hand},
        },
        oaths::view::oaths_allow,
    },
};

/// Everything that it could do now without overdrawing, and unless it `dares` with no embrace that could fail.
pub fn arsenal(knowledge: &Knowledge, dares: bool) -> Vec<Attack> {
    let mut arsenal = usable(knowledge, dares, |_| true);
    arsenal.push(Attack::Melee);
    arsenal
}

fn abilities(knowledge: &Knowledge, is_wanted: impl Fn(&Ability) -> bool) -> Vec<Attack> {
    usable(knowledge, false, is_wanted)
}

/// The spells of some sort that the mana which it holds would pay for.
pub fn spells_in_hand(
    knowledge: &Knowledge,
    is_wanted: impl Fn(&Ability) -> bool,
) -> impl Iterator<Item = Id<SpellDef>> {
    let found = knowledge
        .me
        .holding
        .map(|_| abilities(knowledge, is_wanted));
    found.into_iter().flatten().filter_map(Attack::spell)
}

pub fn ready_talents(
    knowledge: &Knowledge,
    is_wanted: impl Fn(&Ability) -> bool,
) -> impl Iterator<Item = Id<TalentDef>> {
    let talents = mundane::talents(
        &knowledge.content,
        knowledge.me.character,
        knowledge.me.statuses,
    );
    talents.filter(move |&it| {
        is_wanted(&knowledge.content[it].ability)
            && chance_to_make(knowledge, Attack::Talent(it)).is_ok()
    })
}

/// Whether one can be used is costly to find out, so `is_wanted` is asked first.
fn usable(knowledge: &Knowledge, dares: bool, is_wanted: impl Fn(&Ability) -> bool) -> Vec<Attack> {
    let me = &knowledge.me;
    let is_confused = me.stats.is(Hindrance::Confused);
    let can_channel = bar_to_casting(knowledge).is_none()
        && (dares
            || me.holding.is_some()
            || embrace_odds(knowledge).is_ok_and(|it| !it.is_a_gamble()));
    let is_legible =
        |item: Item| !knowledge.content[item.kind].scroll || can_read(knowledge, item).is_ok();
    let spells = me
        .stats
        .spells
        .iter()
        .copied()
        .filter(|_| can_channel)
        .map(Attack::plain);
    let is_skilled = |attack| {
        let relic =
            missiles_for(knowledge, attack).and_then(|item| knowledge.content[item.kind].relic);
        relic.is_none_or(|it| it.answers_to(&me.stats.skills))
    };
    let items = me
        .pack
        .iter()
        .filter(|&(_, item)| is_legible(item))
        .map(|(index, _)| Attack::Use(index));
    let talents = talents_and_devices(knowledge)
        .into_iter()
        .filter(|it| matches!(it, Attack::Talent(_) | Attack::Stored));
    let is_usable = |&attack: &Attack| {
        let can_aim = |ability: &Ability| !is_confused || ability.shape.range().is_none();
        let is_affordable = |it| {
            mana_cost(
                &knowledge.content,
                &knowledge.unidentified,
                Some(me.pack),
                it,
            )
            .is_none_or(|cost| can_channel && cost <= mana_to_hand(knowledge))
        };
        knowledge
            .ability(attack)
            .is_some_and(|it| is_wanted(it) && can_aim(it))
            && is_affordable(attack.at(knowledge.here(), knowledge.here()))
            && is_skilled(attack)
            && oaths_allow(knowledge, attack.at(knowledge.here(), knowledge.here()))
            && turns_until_ready(knowledge, attack) == 0
            && (!matches!(attack, Attack::Talent(_))
                || chance_past_hurdles(knowledge, attack.at(knowledge.here(), knowledge.here()))
                    .is_ok())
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
    let me = &*knowledge.me;
    let suits = |ability: &Ability| {
        scaled(ability, me.stats, *me.health, Some(*me.stamina))
            .effects
            .iter()
            .any(|effect| is_wanted(ability.shape, effect))
    };
    let is_ready =
        |attack: &Attack| !matches!(attack, Attack::Cast(..)) || knowledge.me.holding.is_some();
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
    (knowledge.me.holding.is_some() || can_embrace_surely(knowledge)).then_some(())?;
    abilities(knowledge, |ability| ability.effects.iter().any(&is_wanted))
        .into_iter()
        .find(|attack| matches!(attack, Attack::Cast(..)))
        .map(|attack| attack.at(knowledge.here(), knowledge.here()))
}
