//! Melee, and the roll to hit that missiles share.

use bevy::prelude::*;

use crate::{
    content::{Blow, CombatRules, Content, Effect, Hindrance, Rules, Stat, Trait, WeaponUse},
    engine::*,
    features::{awareness::components::Awareness, statuses::rules::power_of_level},
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Perform, on_action!(Action::Attack(..)), strike);
}

/// The chance that an attack of this accuracy lands. Sleepers and the paralysed cannot dodge.
pub fn hit_chance(rules: &Rules, accuracy: i32, target: &Stats, asleep: bool) -> Chance {
    if asleep || target.is(Hindrance::Paralysed) {
        return Chance::CERTAIN;
    }
    let combat = &rules.combat;
    let percent = combat.even_hit + combat.hit_per_point * (accuracy - target[Stat::Evasion]);
    let hits = Chance::percent(percent.clamp(combat.worst_hit, combat.best_hit));
    if !target.has(Trait::Evasive) || target.is(Hindrance::Confused) {
        return hits;
    }
    let dodge = if target.is(Hindrance::Stunned) {
        rules.monsters.dodge_stunned
    } else {
        rules.monsters.dodge
    };
    hits.and(Chance::percent(100 - dodge))
}

pub fn blow_chance(
    rules: &Rules,
    blow: &Blow,
    attacker: &Stats,
    target: &Stats,
    asleep: bool,
) -> Chance {
    hit_chance(
        rules,
        attacker[Stat::Accuracy],
        target,
        asleep || blow.never_misses,
    )
}

/// What an attacker brings to the side effects of a blow.
pub fn side_potency(rules: &Rules, attacker: &Stats) -> Potency {
    Potency::of_power(power_of_level(&rules.casting, attacker.level))
}

/// What an attacker brings to a blow. One against a sleeper is an ambush.
pub fn blow_potency(rules: &CombatRules, attacker: &Stats, asleep: bool) -> Potency {
    let ambush = rules.ambush + rules.ambush_per_stealth * attacker[Stat::Stealth].clamp(0, 50);
    Potency {
        bonus: attacker[Stat::Damage],
        percent: if asleep { ambush } else { 100 },
        ..Potency::PLAIN
    }
}

fn strike(
    mut acting: Acting,
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    occupancy: Res<Occupancy>,
    mut rng: ResMut<PlayRng>,
    creatures: Query<(&Position, &Stats, Option<&Awareness>)>,
    allies: Query<&Ally>,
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

    let is_fair_game =
        |&target: &Entity| allies.get(target).map_or(true, |ally| ally.is_companion());
    let Some(target) = occupancy.at(at.0 + way).filter(is_fair_game) else {
        return;
    };
    let Ok((_, defence, awareness)) = creatures.get(target) else {
        return;
    };
    let rules = &content.rules;
    let asleep = awareness.is_some_and(|awareness| awareness.is_asleep());
    if !blow_chance(rules, blow, stats, defence, asleep).roll(&mut rng.0) {
        acting.report(EventKind::Missed(target));
        return;
    }
    impacts.write_batch(weapon_impacts(
        rules,
        WeaponUse::Blow(100),
        (attacker, stats),
        target,
        asleep,
    ));
}

pub fn weapon_accuracy(weapon: WeaponUse, attacker: &Stats) -> i32 {
    match weapon {
        WeaponUse::Blow(_) => attacker[Stat::Accuracy],
        WeaponUse::Shot(_) => attacker.aim(),
    }
}

/// What a hit with the attacker's own weapon does. The first of a blow's is its damage.
pub fn weapon_effects(
    rules: &Rules,
    weapon: WeaponUse,
    attacker: &Stats,
    asleep: bool,
) -> Vec<(Effect, Potency)> {
    let side = side_potency(rules, attacker);
    match (weapon, &attacker.blow, &attacker.shot) {
        (WeaponUse::Blow(percent), Some(blow), _) => {
            let potency = blow_potency(&rules.combat, attacker, asleep).times(percent);
            let others = blow.effects.iter().map(|&it| (it, side));
            [(blow.damage(), potency)]
                .into_iter()
                .chain(others)
                .collect()
        }
        (WeaponUse::Shot(percent), _, Some(shot)) => {
            let potency = Potency {
                bonus: attacker.missile_damage,
                ..side
            }
            .times(percent);
            shot.iter().map(|&it| (it, potency)).collect()
        }
        _ => Vec::new(),
    }
}

/// Those effects, as they reach a target.
pub fn weapon_impacts(
    rules: &Rules,
    weapon: WeaponUse,
    (attacker, stats): (Entity, &Stats),
    target: Entity,
    asleep: bool,
) -> impl Iterator<Item = Impact> + use<> {
    let first = match weapon {
        WeaponUse::Blow(_) if asleep => Cause::Ambush(attacker),
        WeaponUse::Blow(_) => Cause::Blow(attacker),
        WeaponUse::Shot(_) => Cause::Ability(attacker),
    };
    let causes = [first]
        .into_iter()
        .chain(std::iter::repeat(Cause::Ability(attacker)));
    weapon_effects(rules, weapon, stats, asleep)
        .into_iter()
        .filter(|it| !it.0.is_on_cells())
        .zip(causes)
        .map(move |((effect, potency), cause)| Impact {
            target,
            effect,
            potency,
            cause,
            origin: None,
        })
}
