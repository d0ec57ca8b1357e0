//! The odds of drawing on the Source, and the questions before a gamble.

use bevy::prelude::*;

use super::{
    can_embrace_surely, chance_to_break, embrace_odds, own_strain, risk_of_strain, shield_points,
    source_reach,
};
use crate::{
    content::{Conduct, Standing, Stat, say},
    engine::{
        Action, Chance, Refusal, Stage,
        view::{AddView, Knowledge, warning},
    },
    features::{
        embrace::{
            components::{Schooling, Shielded, Taint, TaintStage},
            odds::{mana_cost, overdraw_risk},
            spark,
        },
        gods::view::piety_warning,
    },
};

pub fn plugin(app: &mut App) {
    app.add_hurdle(Stage::Restrict, source_hurdle)
        .add_warning(sickness_warning)
        .add_warning(burnout_warning)
        .add_warning(displeasure_warning);
}

/// Counts the embrace and any overdrawing.
fn source_hurdle(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    if action == Action::BreakShield {
        return chance_to_break(knowledge).ok_or(Refusal::NotShielded);
    }
    mana_drawn(knowledge, action)
        .map_or(Ok(Chance::CERTAIN), |cost| chance_to_draw(knowledge, cost))
}

/// The mana that there is, or would be after an embrace.
pub fn mana_to_hand(knowledge: &Knowledge) -> i32 {
    let fresh = || {
        source_reach(knowledge)
            .and_then(|it| it.well)
            .unwrap_or(knowledge.me.stats[Stat::Capacity])
    };
    knowledge.me.holding.map_or_else(fresh, |it| it.mana)
}

fn chance_to_draw(knowledge: &Knowledge, cost: i32) -> Result<Chance, Refusal> {
    let holds = match knowledge.me.holding {
        Some(_) => Chance::CERTAIN,
        None => embrace_odds(knowledge)?.of_holding(),
    };
    let risk = overdraw_risk(
        &knowledge.content.rules.source,
        cost,
        mana_to_hand(knowledge),
        knowledge.me.stats,
    );
    Ok(holds.and(risk.opposite()))
}

/// The mana that an action takes, if it reaches for the Source or draws on it.
fn mana_drawn(knowledge: &Knowledge, action: Action) -> Option<i32> {
    let cost = mana_cost(
        &knowledge.content,
        &knowledge.unidentified,
        Some(knowledge.me.pack),
        action,
    );
    cost.or((action == Action::Embrace).then_some(0))
}

/// What to say when it is a shield that refuses an action, and the character knows how to break one.
pub fn shield_offer(knowledge: &Knowledge, action: Action) -> Option<String> {
    let is_kept_out = mana_drawn(knowledge, action).is_some()
        && embrace_odds(knowledge).err() == Some(Refusal::Shielded);
    let (shield, chance) = (
        knowledge.me.get::<Shielded>().filter(|_| is_kept_out)?,
        chance_to_break(knowledge)?,
    );
    Some(say!(
        knowledge,
        "embrace.shield_keeps_you",
        source = knowledge.content.rules.source.name,
        shield_points = shield_points(&knowledge.content, shield),
        chance,
        break_cost = knowledge.content.rules.shields.break_cost
    ))
}

fn sickness_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let rules = &knowledge.content.rules.spark;
    (would_channel(knowledge, action)
        && spark::is_at_the_crisis(rules, *knowledge.me.own::<Schooling>()))
    .then(|| {
        say!(
            knowledge,
            "embrace.sickness_would_come",
            deaths = rules.deaths
        )
    })
}

/// What must be shown and confirmed before an action that could end in burnout.
pub fn burnout_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (me, rules, cost) = (
        &*knowledge.me,
        &knowledge.content.rules,
        mana_drawn(knowledge, action)?,
    );
    let mut warnings = Vec::new();
    if me.holding.is_none() {
        let odds = embrace_odds(knowledge).ok()?;
        if odds.of_burnout().is_possible() {
            warnings.push(say!(
                knowledge,
                "embrace.at_stamina_embracing",
                percent = me.stamina.percent(),
                source = rules.source.name,
                chance = odds.of_holding(),
                second_chance = odds.of_burnout()
            ));
        }
    }
    if let Some((.., style)) = action.casting()
        && style.is_deep()
        && own_strain(knowledge).is_at_the_edge()
    {
        warnings.push(say!(
            knowledge,
            "embrace.one_more_strain",
            chance = risk_of_strain(knowledge, style)
        ));
    }
    source_reach(knowledge)?;
    let mana = mana_to_hand(knowledge);
    let risk = overdraw_risk(&rules.source, cost, mana, me.stats);
    if risk.is_possible() {
        warnings.push(say!(knowledge, "embrace.this_costs_mana", cost, mana, risk));
    }
    (!warnings.is_empty()).then(|| warnings.join(" "))
}

/// Whether an action takes the Source, and nothing would refuse it that.
pub fn would_channel(knowledge: &Knowledge, action: Action) -> bool {
    mana_drawn(knowledge, action).is_some()
        && (knowledge.me.holding.is_some() || embrace_odds(knowledge).is_ok())
}

fn displeasure_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    mana_drawn(knowledge, action).filter(|&mana| mana > 0)?;
    piety_warning(knowledge, Conduct::Casting)
}

/// Channeling brings the untrained nearer their death, and seizing sickens the tainted.
pub fn is_harmless_to_embrace(knowledge: &Knowledge) -> bool {
    knowledge.me.own::<Schooling>().standing != Standing::Untrained
        && knowledge
            .me
            .own::<Taint>()
            .stage(&knowledge.content.rules.taint)
            == TaintStage::Clean
        && can_embrace_surely(knowledge)
        && warning(knowledge, Action::Embrace).is_none()
}
