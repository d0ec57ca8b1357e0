//! Melee, and the roll to hit that missiles share.

use bevy::prelude::*;

use crate::{
    content::{Blow, CombatRules, Content, Effect, Element, Stat},
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Turn, strike.in_set(Step::Perform));
}

/// The chance that an attack of this accuracy lands. Sleepers cannot dodge.
pub fn hit_chance(rules: &CombatRules, accuracy: i32, target: &Stats, asleep: bool) -> Chance {
    if asleep {
        return Chance::CERTAIN;
    }
    let percent = rules.even_hit + rules.hit_per_point * (accuracy - target[Stat::Evasion]);
    Chance::percent(percent.clamp(rules.worst_hit, rules.best_hit))
}

/// What an attacker brings to a blow. One against a sleeper is an ambush.
pub fn blow_potency(rules: &CombatRules, attacker: &Stats, asleep: bool) -> Potency {
    let ambush = rules.ambush + rules.ambush_per_stealth * attacker[Stat::Stealth].clamp(0, 50);
    Potency {
        accuracy: attacker[Stat::Accuracy],
        bonus: attacker[Stat::Damage],
        percent: if asleep { ambush } else { 100 },
        ..Potency::PLAIN
    }
}

pub fn blow_damage(blow: &Blow) -> Effect {
    Effect::Damage {
        dice: blow.dice,
        element: Element::Physical,
        growth: 0,
    }
}

fn strike(
    mut acting: Acting,
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    occupancy: Res<Occupancy>,
    mut rng: ResMut<PlayRng>,
    creatures: Query<(&Position, &Stats, Option<&Awareness>)>,
) {
    let Some((attacker, Action::Attack(way))) = acting.get() else {
        return;
    };
    let Ok((at, stats, _)) = creatures.get(attacker) else {
        return;
    };
    let Some(blow) = &stats.blow else { return };
    acting.takes(stats.blow_energy);
    acting.report(EventKind::Swung(at.0 + way));

    let Some(target) = occupancy.at(at.0 + way) else {
        return;
    };
    let Ok((_, defence, awareness)) = creatures.get(target) else {
        return;
    };
    let rules = &content.rules.combat;
    let asleep = awareness.is_some_and(|awareness| awareness.is_asleep());
    let potency = blow_potency(rules, stats, asleep);
    if !hit_chance(rules, potency.accuracy, defence, asleep).roll(&mut rng.0) {
        acting.report(EventKind::Missed(target));
        return;
    }
    let cause = if asleep {
        Cause::Ambush(attacker)
    } else {
        Cause::Blow(attacker)
    };
    impacts.write(Impact {
        target,
        effect: blow_damage(blow),
        potency,
        cause,
    });
    for &effect in &blow.effects {
        let cause = Cause::Ability(attacker);
        impacts.write(Impact {
            target,
            effect,
            potency: Potency::PLAIN,
            cause,
        });
    }
}
