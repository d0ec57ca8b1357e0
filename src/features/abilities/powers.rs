//! Monsters' own missiles, breaths and spells, and what Morgul and Udun make of them.

use bevy::prelude::*;

use super::spreading::check_aim;
use crate::{
    content::{Ability, Content, Effect, Element, MonsterRules, PowerKind, Rules, Trait, Traits},
    engine::*,
    features::statuses::rules::power_of_level,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::UsePower(..)), check)
        .add_rule(Stage::Perform, on_action!(Action::UsePower(..)), use_power);
}

/// What a monster with this much health left brings to a power.
pub fn potency(rules: &Rules, kind: PowerKind, stats: &Stats, health: i32) -> Potency {
    let plain = Potency {
        accuracy: stats.aim(),
        ..Potency::of_power(power_of_level(&rules.casting, stats.level))
    };
    let rules = &rules.monsters;
    match kind {
        PowerKind::Breath => Potency {
            bonus: health * rules.breath_share / 100,
            focus: Some(if stats.has(Trait::BreathesPowerfully) {
                rules.powerful_focus
            } else {
                rules.breath_focus
            }),
            ..plain
        },
        _ => plain,
    }
}

/// An ability as a monster with these traits uses it. Breaths, and knacks such as a leap or a cry, are never changed.
pub fn corrupted(
    rules: &MonsterRules,
    ability: &Ability,
    kind: PowerKind,
    traits: Traits,
) -> Ability {
    let mut ability = ability.clone();
    let mut extra: Vec<Effect> = Vec::new();
    for effect in &mut ability.effects {
        let Effect::Damage { element, .. } = effect else {
            continue;
        };
        let morgul = match kind {
            PowerKind::Breath | PowerKind::Knack => continue,
            PowerKind::Missile => rules.morgul.get(&Element::Physical),
            PowerKind::Spell => rules.morgul.get(element).filter(|_| !element.is_physical()),
        };
        extra.extend(
            morgul
                .into_iter()
                .flatten()
                .filter(|_| traits.has(Trait::Morgul)),
        );
        if *element == Element::Fire && kind == PowerKind::Spell && traits.has(Trait::Udun) {
            *element = Element::Hellfire;
            extra.extend(&rules.udun);
        }
    }
    ability.effects.extend(extra);
    ability
}

fn check(mut acting: Acting, content: Res<Content>, creatures: Query<(&Position, &Stats)>) {
    if let Some((actor, Action::UsePower(index, aim))) = acting.get()
        && let Ok((at, stats)) = creatures.get(actor)
    {
        let power = stats.powers.get(index).ok_or(Refusal::UnknownSpell);
        acting.require(
            power.and_then(|&power| check_aim(&content[power].ability, at.0, Some(aim), stats)),
        );
    }
}

fn use_power(
    mut acting: Acting,
    mut abilities_used: MessageWriter<AbilityUsed>,
    content: Res<Content>,
    creatures: Query<(&Stats, &Health)>,
) {
    if let Some((user, Action::UsePower(index, aim))) = acting.get()
        && let Ok((stats, health)) = creatures.get(user)
        && let Some(&power) = stats.powers.get(index)
    {
        let (rules, power) = (&content.rules, &content[power]);
        acting.report(EventKind::UsedPower(index));
        abilities_used.write(AbilityUsed {
            user: user.into(),
            ability: corrupted(&rules.monsters, &power.ability, power.kind, stats.traits),
            aim: Some(aim),
            potency: potency(rules, power.kind, stats, health.current),
            leaves: None,
            only_on: None,
        });
    }
}
