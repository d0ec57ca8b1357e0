//! Embracing the Source: the checks, the gamble, mana, stamina and burnout.

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    components::{BurntOut, Wells},
    odds::{SourceAccess, mana_cost, overdraw_risk},
    strain, wells,
};
use crate::{
    content::{Content, Effect, Rules, SourceRules, Stat},
    engine::*,
    features::{abilities::mundane, awareness::components::Awareness},
};

pub fn add_rules(app: &mut App) {
    app.add_rule(Stage::Restrict, When::rare_action(), check)
        .add_rule(Stage::Prepare, When::rare_action(), embrace_or_release)
        .add_rule(
            Stage::Prepare,
            on_action!(Action::CastAs(..)),
            strain::risk_strain,
        )
        .add_rule(Stage::Prepare, When::rare_action(), pay_mana)
        .add_rule(Stage::Effects, When::any_action(), apply_exertion)
        .add_rule(
            Stage::Effects,
            on_effect!(Effect::Refresh(_) | Effect::RestoreMana(_) | Effect::Tire(_)),
            drink_and_drain,
        )
        .add_rule(Stage::Effects, When::round_ends(), recover_stamina)
        // An emptied well is felt in the same pass.
        .add_rule(Stage::Effects, When::always(), wells::draw_and_refill)
        .add_rule(
            Stage::Effects,
            When::always().while_any::<Holding>(),
            lose_grip,
        )
        // Only once a well is known for what it is.
        .add_rule_before(
            mundane::use_ability,
            on_action!(Action::Use(..)),
            wells::open_and_close,
        );
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    unidentified: Res<Unidentified>,
    access: SourceAccess,
    creatures: Query<(&Position, Option<&Pack>, Has<Holding>)>,
) {
    if let Some((actor, action)) = acting.get()
        && let Ok((at, pack, holding)) = creatures.get(actor)
    {
        let needs_source =
            action == Action::Embrace || mana_cost(&content, &unidentified, pack, action).is_some();
        acting.require(match action {
            Action::Embrace if holding => Err(Refusal::AlreadyHolding),
            Action::Release => ensure(holding, Refusal::NotHolding),
            _ if needs_source && !holding => access.odds(actor, at.0).map(drop),
            _ => Ok(()),
        });
    }
}

/// Makes the attempt, for its own sake or because something else needs it, or lets go.
fn embrace_or_release(
    mut commands: Commands,
    mut acting: Acting,
    mut rng: ResMut<PlayRng>,
    access: SourceAccess,
    channelers: Query<(&Position, &Stats, &Stamina, Option<&Pack>, Has<Holding>)>,
    content: Res<Content>,
    unidentified: Res<Unidentified>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok((&Position(at), stats, &(mut stamina), pack, holding)) = channelers.get(actor) else {
        return;
    };
    let mut channeler = commands.entity(actor);
    if action == Action::Release {
        channeler.remove::<Holding>();
        acting.report(EventKind::LostSource(SourceLoss::Released));
    }
    if holding
        || (action != Action::Embrace && mana_cost(&content, &unidentified, pack, action).is_none())
    {
        return;
    }
    let Ok(odds) = access.odds(actor, at) else {
        return;
    };
    let outcome = odds.roll(&mut rng.0);
    acting.report(EventKind::Embraced(outcome));
    match outcome {
        EmbraceOutcome::Held => {
            let well = access.reach(actor, at).and_then(|reach| reach.well);
            channeler.insert(Holding {
                from_well: well.is_some(),
                ..Holding::of(well.unwrap_or(stats[Stat::Capacity]))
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

fn pay_mana(
    mut commands: Commands,
    mut acting: Acting,
    content: Res<Content>,
    unidentified: Res<Unidentified>,
    mut rng: ResMut<PlayRng>,
    mut holders: Query<(
        &Stats,
        Option<&Pack>,
        &mut Holding,
        &mut Stamina,
        Option<&mut Wells>,
    )>,
) {
    let Some((caster, action)) = acting.get() else {
        return;
    };
    let Ok((stats, pack, mut holding, mut stamina, wells)) = holders.get_mut(caster) else {
        return;
    };
    let Some(cost) = mana_cost(&content, &unidentified, pack, action) else {
        return;
    };
    let rules = &content.rules.source;
    let risk = overdraw_risk(rules, cost, holding.mana, stats);
    (holding.mana, holding.idle) = ((holding.mana - cost).max(0), 0);
    if let Some(mut wells) = wells.filter(|_| holding.from_well)
        && let Some(open) = wells.open
    {
        wells.stores.insert(open, holding.mana);
    }
    acting.report(EventKind::Drew(cost));
    tire_by_casting(&content.rules, &mut stamina, cost, stats[Stat::Capacity]);
    if risk.is_possible() && risk.roll(&mut rng.0) {
        commands.entity(caster).remove::<Holding>().insert(BurntOut);
        acting.report(EventKind::Embraced(EmbraceOutcome::Burnout));
        acting.cut_short();
    }
    if becomes_spent(rules, &mut stamina) {
        acting.report(EventKind::BecameSpent);
    }
}

pub fn tire_by_casting(rules: &Rules, stamina: &mut Stamina, mana: i32, capacity: i32) {
    stamina.exert(cast_fatigue(&rules.source, mana, capacity), &rules.wear);
}

/// Marks a channeler whom a weave has left too tired, and says whether that is new.
pub fn becomes_spent(rules: &SourceRules, stamina: &mut Stamina) -> bool {
    let is_new = stamina.percent() < rules.spent_below && !stamina.spent;
    stamina.spent |= is_new;
    is_new
}

/// Fighting tires, and waiting rests.
fn apply_exertion(
    acting: Acting,
    content: Res<Content>,
    mut creatures: Query<(&mut Stamina, Has<Holding>), Without<Dreaming>>,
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
    stamina.spent &= stamina.percent() < rules.certain_from && !stamina.is_full();
}

fn drink_and_drain(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    mut creatures: Query<(&Stats, &mut Stamina, Option<&mut Holding>), Without<Dead>>,
) {
    for &Impact { target, effect, .. } in impacts.read() {
        let Ok((stats, mut stamina, holding)) = creatures.get_mut(target) else {
            continue;
        };
        let before = stamina.percent();
        match effect {
            Effect::Refresh(dice) => {
                stamina.refresh(dice.roll(&mut rng.0), content.rules.source.tea_limit);
                events.write(EventKind::Refreshed(stamina.percent() - before).of(target));
            }
            Effect::RestoreMana(dice) => {
                let gained =
                    holding
                        .filter(|holding| !holding.from_well)
                        .map_or(0, |mut holding| {
                            let gained = dice
                                .roll(&mut rng.0)
                                .min(stats[Stat::Capacity] - holding.mana)
                                .max(0);
                            holding.mana += gained;
                            gained
                        });
                events.write(EventKind::RegainedMana(gained).of(target));
            }
            Effect::Tire(dice) => {
                stamina.shift(-dice.roll(&mut rng.0) * Stamina::POINT);
                events.write(EventKind::Tired(before - stamina.percent()).of(target));
            }
            _ => {}
        }
    }
}

/// Stamina returns each round, but not to holders, dreamers or the spent.
fn recover_stamina(
    content: Res<Content>,
    mut creatures: Query<(&mut Stamina, Option<&mut Holding>, Has<Dreaming>)>,
) {
    for (mut stamina, holding, is_dreaming) in &mut creatures {
        match holding {
            Some(mut holding) => holding.idle = holding.idle.saturating_add(1),
            None if stamina.spent || is_dreaming => {}
            None => stamina.shift(content.rules.source.recovery),
        }
    }
}

fn lose_grip(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    access: SourceAccess,
    holders: Query<
        (
            Entity,
            &Uid,
            &Position,
            &Holding,
            &Stamina,
            Option<&Awareness>,
        ),
        Without<Dead>,
    >,
) {
    for (holder, _, at, holding, stamina, awareness) in holders.iter().sorted_by_key(|it| *it.1) {
        let Some(reach) = access.reach(holder, at.0) else {
            continue;
        };
        // The round in which it embraced or cast ends too, and is not an idle one.
        let has_lapsed = reach.blocked && holding.idle > content.rules.source.block_lapses_after;
        let sleeps = awareness.is_some_and(|awareness| awareness.is_asleep());
        // A hold does not pass between the Source and a well, or each crossing would be a fresh pool.
        let has_crossed = holding.from_well != reach.well.is_some();
        let loss = if reach.no_magic || reach.shield > 0 || has_crossed {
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
