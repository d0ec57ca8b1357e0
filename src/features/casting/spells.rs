//! Casting: the roll against the failure number, and handing the spell to the effect interpreter.

use bevy::prelude::*;

use super::{failure, failure::FailureNumber, miscasts};
use crate::{
    content::{CastingRules, Content, Effect, Hindrance, PowerKind, Shape, SpellDef},
    engine::*,
    features::{
        abilities::{powers::corrupted, spreading::check_aim},
        movement::steps,
    },
};

pub fn add_rules(app: &mut App) {
    // The later rules judge the action that a spell stands for.
    app.add_rule_before(
        steps::hold_the_paralysed,
        on_action!(Action::Cast(..)),
        interpret,
    )
    .add_rule(Stage::Check, on_action!(Action::Cast(..)), check)
    .add_rule(Stage::Perform, on_action!(Action::Cast(..)), cast);
}

/// What a caster brings to a spell.
pub fn potency(rules: &CastingRules, spell: &SpellDef, caster: &Stats) -> Potency {
    Potency {
        weaver: caster.sex,
        ..potency_at(rules, spell, failure::power(spell, caster))
    }
}

/// What a spell has at some power, whoever supplies that.
pub fn potency_at(rules: &CastingRules, spell: &SpellDef, power: i32) -> Potency {
    Potency {
        accuracy: power / rules.power_per_accuracy + spell.accuracy,
        ..Potency::of_power(power)
    }
}

/// The action that a spell stands for, where it is not cast like the rest.
pub fn own_action(spell: &SpellDef) -> Option<Action> {
    spell
        .ability
        .effects
        .iter()
        .find_map(|effect| match effect {
            Effect::BreakShield => Some(Action::BreakShield),
            Effect::Travel => Some(Action::Travel(FloorId::Town.depth())),
            _ => None,
        })
}

/// Whether a creature knows a spell that has this effect.
pub fn knows_weave(content: &Content, stats: &Stats, effect: Effect) -> bool {
    stats
        .spells
        .iter()
        .any(|&spell| content[spell].ability.effects.contains(&effect))
}

/// Whether a spell on its own caster would bring a status that cannot take hold of them just now.
fn is_warded_off(spell: &SpellDef, caster: &Stats) -> bool {
    let is_kept_off = |effect: &Effect| matches!(effect, Effect::Inflict { status, .. } if caster.immune.contains(status));
    spell.ability.shape == Shape::Caster && spell.ability.effects.iter().any(is_kept_off)
}

/// Whether a creature is in a state to cast a spell that it knows.
pub fn check_caster(spell: &SpellDef, caster: &Stats) -> Result<(), Refusal> {
    ensure(!caster.is(Hindrance::Confused), Refusal::TooConfused)?;
    ensure(!caster.is(Hindrance::Berserk), Refusal::Berserk)?;
    ensure(!is_warded_off(spell, caster), Refusal::NotReady)
}

fn interpret(mut acting: Acting, content: Res<Content>) {
    if let Some((_, Action::Cast(spell, _))) = acting.get()
        && let Some(action) = own_action(&content[spell])
    {
        acting.replace(action);
    }
}

fn check(mut acting: Acting, content: Res<Content>, casters: Query<(&Position, &Stats)>) {
    let Some((caster, Action::Cast(spell, aim))) = acting.get() else {
        return;
    };
    let Ok((at, stats)) = casters.get(caster) else {
        return;
    };
    acting.require(
        ensure(stats.spells.contains(&spell), Refusal::UnknownSpell)
            .and(check_caster(&content[spell], stats))
            .and_then(|()| check_aim(&content[spell].ability, at.0, aim, stats)),
    );
}

/// Only the player's failures miscast.
fn cast(
    mut acting: Acting,
    mut miscasts: miscasts::Miscasts,
    content: Res<Content>,
    casters: Query<(&Stats, Option<&Character>)>,
) {
    let Some((user, Action::Cast(id, aim))) = acting.get() else {
        return;
    };
    let Ok((stats, character)) = casters.get(user) else {
        return;
    };
    let (rules, spell) = (&content.rules.casting, &content[id]);
    if let Err(margin) = FailureNumber::of(rules, spell, stats).roll_casting(miscasts.rng()) {
        acting.report(EventKind::FailedToCast(id));
        acting
            .events
            .write_batch(character.and_then(|it| miscasts.of_a_spell(user, it, spell, margin)));
        return;
    }
    acting.report(EventKind::Cast(id));
    let ability = corrupted(
        &content.rules.monsters,
        &spell.ability,
        PowerKind::Spell,
        stats.traits,
    );
    miscasts.abilities_used.write(AbilityUsed {
        user: user.into(),
        ability,
        aim,
        potency: potency(rules, spell, stats),
        leaves: None,
    });
}
