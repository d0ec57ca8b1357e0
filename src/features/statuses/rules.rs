//! Conditions that last some turns.

use bevy::prelude::*;

use crate::{
    content::{AwarenessRules, CastingRules, Content, Effect, Id, StatusDef},
    engine::*,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Upkeep, When::round_ends(), tick_statuses)
        .add_rule(
            Stage::Effects,
            on_effect!(Effect::Inflict { .. } | Effect::Cure(_) | Effect::Lull { .. }),
            apply_statuses,
        );
}

/// The chance that an enchantment takes hold of an unwilling creature.
pub fn inflict_chance(rules: &CastingRules, base: i32, potency: Potency, target: &Stats) -> Chance {
    Chance::percent(base + potency.power - rules.resolve_per_level * target.level)
}

/// The power of what a creature does by nature, which just matches the resolve of its equals.
pub fn power_of_level(rules: &CastingRules, level: i32) -> i32 {
    rules.resolve_per_level * level
}

/// What an effect comes to for the player and their friends, who grow drowsy where a foe would sleep.
pub fn on_the_sleepless(rules: &AwarenessRules, effect: Effect) -> Effect {
    let (status, turns) = rules.drowsiness;
    match effect {
        Effect::Lull { chance } => Effect::Inflict {
            status,
            turns,
            chance,
        },
        _ => effect,
    }
}

fn tick_statuses(
    mut impacts: MessageWriter<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut creatures: Query<(Entity, &Uid, &mut Statuses)>,
) {
    let mut affected: Vec<_> = creatures
        .iter_mut()
        .filter(|(.., held)| !held.0.is_empty())
        .collect();
    affected.sort_by_key(|&(_, &uid, _)| uid);
    for (target, _, mut statuses) in affected {
        // Stats are derived again only when a status ends, and not as it counts down.
        let before = statuses.0.len();
        statuses
            .bypass_change_detection()
            .0
            .retain_mut(|(status, rounds)| {
                let (definition, cause) = (&content[*status], Cause::Status(*status));
                impacts.write_batch(Impact::each(
                    &definition.each_turn,
                    target,
                    Potency::PLAIN,
                    cause,
                ));
                *rounds -= 1;
                if *rounds <= 0 {
                    events.write(EventKind::LostStatus(*status).of(target));
                    let sequel = definition.then.map(|(status, turns)| Effect::Inflict {
                        status,
                        turns,
                        chance: 100,
                    });
                    impacts.write_batch(Impact::each(
                        sequel.as_slice(),
                        target,
                        Potency::PLAIN,
                        cause,
                    ));
                }
                *rounds > 0
            });
        if statuses.0.len() < before {
            statuses.set_changed();
        }
    }
}

fn apply_statuses(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    mut creatures: Query<(&mut Statuses, &Stats), Without<Dead>>,
    sleepless: Query<(), Or<(With<Player>, With<Ally>)>>,
) {
    for &Impact {
        target,
        effect,
        potency,
        cause,
        ..
    } in impacts.read()
    {
        let Ok((mut statuses, stats)) = creatures.get_mut(target) else {
            continue;
        };
        let effect = match sleepless.contains(target) {
            true => on_the_sleepless(&content.rules.awareness, effect),
            false => effect,
        };
        match effect {
            Effect::Inflict {
                status,
                turns,
                chance,
            } => {
                let is_willing = cause.creature() == Some(target)
                    || content[status].helpful
                    || matches!(cause, Cause::Status(_));
                let takes_hold = inflict_chance(&content.rules.casting, chance, potency, stats);
                if stats.immune.contains(&status) || !(is_willing || takes_hold.roll(&mut rng.0)) {
                    events.write(EventKind::Resisted.of(target));
                    continue;
                }
                let rounds = turns.roll(&mut rng.0);
                let is_shed = |held: Id<StatusDef>| {
                    content[status].form.is_some() && content[held].form.is_some() && held != status
                };
                events.write_batch(
                    statuses
                        .ids()
                        .filter(|&held| is_shed(held))
                        .map(|held| EventKind::LostStatus(held).of(target)),
                );
                statuses.0.retain(|&(held, _)| !is_shed(held));
                if statuses.prolong(status, rounds) {
                    events.write(EventKind::GainedStatus(status).of(target));
                }
            }
            Effect::Cure(status) if statuses.has(status) => {
                statuses.0.retain(|&(held, _)| held != status);
                events.write(EventKind::LostStatus(status).of(target));
            }
            _ => {}
        }
    }
}
