//! Embracing the Source: the checks, the gamble, mana, stamina and burnout.

mod odds;

use bevy::prelude::*;

pub use odds::{EmbraceOdds, Reach, SourceAccess, cast_fatigue, odds, overdraw_risk};

use crate::{
    content::{Content, Effect, SourceRules, Stat},
    model::*,
};

/// Makes spells cost mana, and mana a gamble. Without it, casting is free.
#[derive(Debug)]
pub struct EmbracePlugin;

impl Plugin for EmbracePlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            Turn,
            (
                check.in_set(Step::CheckSource),
                (reach, pay_for_spell).chain().in_set(Step::DrawOnSource),
                (exert, drink_and_drain, recover, lose_grip)
                    .chain()
                    .in_set(Step::Tire),
            ),
        );
    }
}

fn check(mut acting: Acting, access: SourceAccess, holders: Query<(), With<Holding>>) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let holding = holders.contains(actor);
    acting.require(match action {
        Action::Embrace if holding => Err(Refusal::AlreadyHolding),
        Action::Embrace | Action::Cast(..) if !holding => access.odds(actor).map(drop),
        Action::Release => ensure(holding, Refusal::NotHolding),
        _ => Ok(()),
    });
}

/// Makes the attempt, for its own sake or because a spell needs it, or lets go.
fn reach(
    mut commands: Commands,
    mut acting: Acting,
    mut rng: ResMut<PlayRng>,
    access: SourceAccess,
    channelers: Query<(&Stats, &Stamina, Has<Holding>)>,
    content: Res<Content>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok((stats, &(mut stamina), holding)) = channelers.get(actor) else {
        return;
    };
    let mut channeler = commands.entity(actor);
    if action == Action::Release {
        channeler.remove::<Holding>();
        acting.report(EventKind::LostSource(SourceLoss::Released));
    }
    if holding || !matches!(action, Action::Embrace | Action::Cast(..)) {
        return;
    }
    let Ok(odds) = access.odds(actor) else { return };
    let outcome = odds.roll(&mut rng.0);
    acting.report(EventKind::Embraced(outcome));
    match outcome {
        EmbraceOutcome::Held => {
            channeler.insert(Holding {
                mana: stats[Stat::Capacity],
                idle: 0,
            });
            if action != Action::Embrace {
                acting.takes(2 * TURN_ENERGY);
            }
            return;
        }
        EmbraceOutcome::Failed => {
            stamina.shift(-content.rules.source.failure_cost * Stamina::POINT);
            channeler.insert(stamina);
        }
        EmbraceOutcome::Burnout => {
            channeler.insert(BurntOut);
        }
        EmbraceOutcome::Blocked => {}
    }
    acting.cut_short();
}

fn pay_for_spell(
    mut commands: Commands,
    mut acting: Acting,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    mut holders: Query<(&Stats, &mut Holding, &mut Stamina)>,
) {
    let Some((caster, Action::Cast(spell, _))) = acting.get() else {
        return;
    };
    let Ok((stats, mut holding, mut stamina)) = holders.get_mut(caster) else {
        return;
    };
    let (rules, cost) = (&content.rules.source, content[spell].level);
    let risk = overdraw_risk(rules, cost, holding.mana);
    *holding = Holding {
        mana: (holding.mana - cost).max(0),
        idle: 0,
    };
    stamina.shift(-cast_fatigue(rules, cost, stats[Stat::Capacity]));
    if risk.is_possible() && risk.roll(&mut rng.0) {
        commands.entity(caster).remove::<Holding>().insert(BurntOut);
        acting.report(EventKind::Embraced(EmbraceOutcome::Burnout));
        acting.cut_short();
    }
    if stamina.percent() < rules.spent_below && !stamina.spent {
        stamina.spent = true;
        acting.report(EventKind::BecameSpent);
    }
}

/// Fighting tires, and waiting rests.
fn exert(
    acting: Acting,
    content: Res<Content>,
    mut creatures: Query<(&mut Stamina, Has<Holding>)>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok((mut stamina, holding)) = creatures.get_mut(actor) else {
        return;
    };
    let rules = &content.rules.source;
    match action {
        Action::Attack(_) => stamina.shift(-rules.blow_cost),
        Action::Wait if !holding => rest(rules, &mut stamina),
        _ => {}
    }
}

fn rest(rules: &SourceRules, stamina: &mut Stamina) {
    stamina.shift(rules.rest_recovery);
    stamina.spent &= stamina.percent() < rules.certain_from;
}

fn drink_and_drain(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    mut creatures: Query<&mut Stamina, Without<Dead>>,
) {
    for &Impact { target, effect, .. } in impacts.read() {
        let Ok(mut stamina) = creatures.get_mut(target) else {
            continue;
        };
        let before = stamina.percent();
        match effect {
            Effect::Refresh(dice) => {
                stamina.refresh(dice.roll(&mut rng.0), content.rules.source.tea_limit);
                events.write(EventKind::Refreshed(stamina.percent() - before).of(target));
            }
            Effect::Tire(dice) => {
                stamina.shift(-dice.roll(&mut rng.0) * Stamina::POINT);
                events.write(EventKind::Tired(before - stamina.percent()).of(target));
            }
            _ => {}
        }
    }
}

/// Stamina returns each round, but not to holders and not to the spent.
fn recover(
    moment: Res<Moment>,
    content: Res<Content>,
    mut creatures: Query<(&mut Stamina, Option<&mut Holding>)>,
) {
    if *moment != Moment::RoundEnds {
        return;
    }
    for (mut stamina, holding) in &mut creatures {
        match holding {
            Some(mut holding) => holding.idle = holding.idle.saturating_add(1),
            None if stamina.spent => {}
            None => stamina.shift(content.rules.source.recovery),
        }
    }
}

fn lose_grip(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    access: SourceAccess,
    holders: Query<(Entity, &Uid, &Holding, &Stamina, Option<&Awareness>), Without<Dead>>,
) {
    for (holder, _, holding, stamina, awareness) in holders.iter().sort::<&Uid>() {
        let Some(reach) = access.reach(holder) else {
            continue;
        };
        // The round in which it embraced or cast ends too, and is not an idle one.
        let has_lapsed = reach.blocked && holding.idle > content.rules.source.block_lapses_after;
        let sleeps = awareness.is_some_and(|awareness| awareness.is_asleep());
        let loss = if reach.no_magic || reach.shield > 0 {
            SourceLoss::CutOff
        } else if holding.mana == 0 || stamina.is_empty() || has_lapsed || sleeps {
            SourceLoss::Slipped
        } else {
            continue;
        };
        commands.entity(holder).remove::<Holding>();
        events.write(EventKind::LostSource(loss).of(holder));
    }
}
