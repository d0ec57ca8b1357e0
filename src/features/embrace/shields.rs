//! Shields: weaving, holding, tying off and breaking them, and stilling those under them.

use bevy::{ecs::query::QueryData, prelude::*};
use itertools::Itertools;

use super::components::{BurntOut, Knot, MAX_SHIELD, Shielded};
use crate::{
    content::{Content, Effect, Hindrance, Rules, ShieldRules},
    engine::*,
    features::{casting::spells::knows_weave, statuses::rules::inflict_chance},
    grid::Cell,
};

pub fn add_rules(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::BreakShield), check_break)
        .add_rule(Stage::Check, When::action(Action::is_cast), check_weave)
        .add_rule(
            Stage::Perform,
            on_action!(Action::BreakShield),
            try_breaking_shield,
        )
        .add_rule(
            Stage::Effects,
            on_effect!(Effect::BurnOut | Effect::Shield { .. } | Effect::Still | Effect::TieOff),
            apply_shields,
        )
        .add_rule(
            Stage::Perceive,
            When::always().while_any::<Shielded>(),
            maintain_shields,
        );
}

/// The chance that a creature of this level breaks a shield, all of it at once.
pub fn break_chance(rules: &ShieldRules, level: i32, shield: &Shielded) -> Chance {
    if shield.points() >= MAX_SHIELD {
        return Chance::NEVER;
    }
    let strength =
        rules.held_weight * shield.held_points() + rules.tied_weight * shield.tied_points();
    Chance::percent(
        (rules.even_break + rules.break_per_point * (level - strength)).min(rules.best_break),
    )
}

/// The chance that a point of shield closes on a channeler.
pub fn shield_chance(
    rules: &Rules,
    base: i32,
    potency: Potency,
    target: &Stats,
    holds: bool,
) -> Chance {
    let base = base
        - if holds {
            rules.shields.against_a_holder
        } else {
            0
        };
    inflict_chance(&rules.casting, base, potency, target)
}

/// Whether `weaver` is in a position to do this to a shield. Other effects always are.
pub fn check_effect(
    rules: &ShieldRules,
    effect: Effect,
    weaver: Uid,
    shield: Option<&Shielded>,
) -> Result<(), Refusal> {
    let held = shield.filter(|shield| shield.holders.contains(&weaver));
    match effect {
        Effect::Shield { .. } => ensure(
            shield.is_none_or(|it| !it.has_a_point_of(weaver) && it.points() < MAX_SHIELD),
            Refusal::AlreadyShielded,
        ),
        Effect::TieOff => ensure(held.is_some(), Refusal::NotYourShield),
        Effect::Still => ensure(
            held.ok_or(Refusal::NotYourShield)?.held_for >= rules.stilling_turns,
            Refusal::TooSoonToStill,
        ),
        _ => Ok(()),
    }
}

fn check_break(
    mut acting: Acting,
    content: Res<Content>,
    creatures: Query<(&Stats, &Stamina, Has<Shielded>)>,
) {
    if let Some((actor, Action::BreakShield)) = acting.get()
        && let Ok((stats, stamina, is_shielded)) = creatures.get(actor)
    {
        acting.require(
            ensure(
                knows_weave(&content, stats, Effect::BreakShield),
                Refusal::UnknownSpell,
            )
            .and(ensure(is_shielded, Refusal::NotShielded))
            .and(ensure(
                stamina.percent() >= content.rules.shields.break_cost,
                Refusal::TooTired,
            )),
        );
    }
}

fn check_weave(
    mut acting: Acting,
    content: Res<Content>,
    occupancy: Res<Occupancy>,
    creatures: Query<(&Uid, Option<&Shielded>)>,
) {
    if let Some((actor, (spell, Some(aim), _))) = acting.casting()
        && let Ok((&weaver, _)) = creatures.get(actor)
    {
        let shield = occupancy
            .at(aim)
            .and_then(|target| creatures.get(target).ok()?.1);
        let mut effects = content[spell].ability.effects.iter();
        acting.require(
            effects.try_for_each(|&effect| {
                check_effect(&content.rules.shields, effect, weaver, shield)
            }),
        );
    }
}

/// Breaking needs no Source, no mana and no casting roll.
fn try_breaking_shield(
    mut commands: Commands,
    mut acting: Acting,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    mut victims: Query<(&Stats, &Shielded, &mut Stamina)>,
) {
    if let Some((actor, Action::BreakShield)) = acting.get()
        && let Ok((stats, shield, mut stamina)) = victims.get_mut(actor)
    {
        let rules = &content.rules.shields;
        stamina.shift(-rules.break_cost * Stamina::POINT);
        if break_chance(rules, stats.level, shield).roll(&mut rng.0) {
            commands.entity(actor).remove::<Shielded>();
            acting.report(EventKind::BrokeShield);
        } else {
            acting.report(EventKind::ShieldWithstood);
        }
    }
}

fn apply_shields(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    uids: Query<&Uid>,
    circles: Query<&Leading>,
    victims: Query<
        (&Stats, Option<&Shielded>, Has<Holding>),
        (With<Channeler>, Without<BurntOut>, Without<Dead>),
    >,
) {
    let rules = &content.rules;
    for &Impact {
        target,
        effect,
        potency,
        cause,
        ..
    } in impacts.read()
    {
        if !matches!(
            effect,
            Effect::Shield { .. } | Effect::TieOff | Effect::Still | Effect::BurnOut
        ) {
            continue;
        }
        let Ok((stats, shield, holds)) = victims.get(target) else {
            events.write(EventKind::Resisted.of(target));
            continue;
        };
        let weaver = cause
            .creature()
            .and_then(|weaver| uids.get(weaver).ok().copied());
        let weaver =
            weaver.filter(|&weaver| check_effect(&rules.shields, effect, weaver, shield).is_ok());
        let (mut victim, mut shield) =
            (commands.entity(target), shield.cloned().unwrap_or_default());
        let event = match (effect, weaver) {
            (Effect::BurnOut, _) => {
                victim.remove::<Holding>().insert(BurntOut);
                EventKind::Embraced(EmbraceOutcome::Burnout)
            }
            (Effect::Shield { chance }, Some(weaver))
                if shield_chance(rules, chance, potency, stats, holds).roll(&mut rng.0) =>
            {
                // A circle's shield has a point from each of its members.
                let circle = cause.creature().and_then(|it| circles.get(it).ok());
                let before = shield.holders.len() as i32;
                for holder in [weaver]
                    .into_iter()
                    .chain(circle.into_iter().flat_map(Leading::uids))
                {
                    if !shield.has_a_point_of(holder) && shield.points() < MAX_SHIELD {
                        shield.holders.push(holder);
                    }
                }
                // Nobody inherits another's turns, so a victim always has the whole count in which to act.
                if before < rules.shields.circle {
                    shield.held_for = 0;
                }
                victim.insert(shield);
                EventKind::WasShielded
            }
            (Effect::TieOff, Some(weaver)) => {
                shield.holders.retain(|&holder| holder != weaver);
                shield.knots.push(Knot {
                    by: weaver,
                    rounds: rules.shields.frays_after,
                });
                victim.insert(shield);
                EventKind::ShieldWasTied
            }
            (Effect::Still, Some(_)) => {
                victim.remove::<Shielded>().insert(BurntOut);
                EventKind::WasStilled
            }
            _ => EventKind::Resisted,
        };
        events.write(event.of(target));
    }
}

#[derive(QueryData)]
struct Holder {
    uid: &'static Uid,
    position: &'static Position,
    stats: &'static Stats,
    monster: Option<&'static Monster>,
    linked: Option<&'static Linked>,
}

/// Drops each point whose holder has lost the Source, their wits or sight of the victim, and frays the rest.
fn maintain_shields(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    current: Res<CurrentAction>,
    content: Res<Content>,
    map: Res<Map>,
    lighting: Res<Lighting>,
    sight: Res<Sight>,
    holders: Query<Holder, (With<Holding>, Without<Dead>)>,
    mut victims: Query<(Entity, &Uid, &Position, Option<&Perceived>, &mut Shielded), Without<Dead>>,
) {
    for (victim, _, &Position(at), perceived, mut shield) in
        victims.iter_mut().sorted_by_key(|it| *it.1)
    {
        let can_see = |holder: &HolderItem| {
            let from: Cell = holder.position.0;
            let is_unhidden = match (holder.monster, perceived) {
                (Some(monster), None) => {
                    sight.clear.has(from)
                        && (lighting.lit.has(at)
                            || from.distance_to(at) <= content[monster.0].senses.dark_sight.max(1))
                }
                (None, Some(perceived)) => perceived.now != Perception::Unseen,
                _ => true,
            };
            is_unhidden && map.has_line_of_sight(from, at, content.rules.detection.sight)
        };
        let is_able = |holder: &HolderItem| {
            ![Hindrance::Stunned, Hindrance::Blind, Hindrance::Paralysed]
                .iter()
                .any(|&it| holder.stats.is(it))
        };
        // The members of a circle see by its leader.
        let sees_for = |holder: &HolderItem| match holder.linked {
            Some(leader) => holders.iter().any(|it| *it.uid == leader.0 && can_see(&it)),
            None => can_see(holder),
        };
        let before = shield.points();
        shield.holders.retain(|uid| {
            holders
                .iter()
                .any(|holder| holder.uid == uid && is_able(&holder) && sees_for(&holder))
        });
        if current.ends_round() {
            shield.held_for = shield.held_for.saturating_add(1);
            shield
                .knots
                .iter_mut()
                .for_each(|knot| knot.rounds = knot.rounds.saturating_sub(1));
            shield.knots.retain(|knot| knot.rounds > 0);
        }
        if shield.holders.is_empty() {
            shield.held_for = 0;
        }
        if shield.points() == 0 {
            commands.entity(victim).remove::<Shielded>();
            events.write(EventKind::ShieldFell.of(victim));
        } else if shield.points() < before {
            events.write(EventKind::ShieldWeakened.of(victim));
        }
    }
}
