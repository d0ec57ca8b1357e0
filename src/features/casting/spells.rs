//! Casting: the roll against the failure number, and handing the spell to the effect interpreter.

use bevy::prelude::*;

use super::{failure, failure::FailureNumber, miscasts};
use crate::{
    content::{
        CastStyle, CastingRules, Content, Effect, Hindrance, Id, PowerKind, Shape, SpellDef, Stat,
    },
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
        When::action(Action::is_cast),
        interpret,
    )
    .add_rule(Stage::Check, When::action(Action::is_cast), check)
    .add_rule(Stage::Perform, When::action(Action::is_cast), cast);
}

/// What a caster brings to a spell.
pub fn potency(rules: &CastingRules, spell: &SpellDef, caster: &Stats) -> Potency {
    Potency {
        weaver: caster.sex,
        percent: (100 + caster[Stat::WeaveStrength]).clamp(0, 1_000),
        ..potency_at(rules, spell, failure::power(spell, caster))
    }
}

/// What a caster brings to a spell in some style.
pub fn styled_potency(
    content: &Content,
    spell: Id<SpellDef>,
    caster: &Stats,
    style: CastStyle,
) -> Potency {
    let plain = potency(&content.rules.casting, &content[spell], caster);
    // A ward keeps its weaver's power, and nothing of the moment in which it was laid.
    if style == CastStyle::Ward {
        return Potency {
            percent: 100,
            ..plain
        };
    }
    content
        .rules
        .drawing
        .of(style)
        .map_or(plain, |draw| Potency {
            accuracy: plain.accuracy + draw.accuracy,
            ..plain.times(draw.strength)
        })
}

/// The failure number of a spell in some style.
pub fn styled_failure(
    content: &Content,
    spell: Id<SpellDef>,
    caster: &Stats,
    style: CastStyle,
) -> FailureNumber {
    let steadies = content
        .rules
        .drawing
        .of(style)
        .map_or(0, |draw| draw.steadies);
    FailureNumber::of(&content.rules.casting, &content[spell], caster).less(steadies)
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
    if let Some((_, Action::Cast(spell, _) | Action::CastAs(spell, ..))) = acting.get()
        && let Some(action) = own_action(&content[spell])
    {
        acting.replace(action);
    }
}

fn check(mut acting: Acting, content: Res<Content>, casters: Query<(&Position, &Stats)>) {
    let Some((caster, Action::Cast(spell, aim) | Action::CastAs(spell, aim, _))) = acting.get()
    else {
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

fn cast(
    mut acting: Acting,
    mut miscasts: miscasts::Miscasts,
    content: Res<Content>,
    casters: Query<(&Stats, Option<&Character>)>,
) {
    let Some((user, (id, aim, style))) = acting.casting() else {
        return;
    };
    let Ok((stats, character)) = casters.get(user) else {
        return;
    };

    if let Err(margin) = styled_failure(&content, id, stats, style).roll_casting(miscasts.rng()) {
        acting.report(EventKind::FailedToCast(id));
        acting
            .events
            .write_batch(miscasts.of_a_spell(user, character, &content[id], margin));
        return;
    }
    acting.report(EventKind::Cast(id));
    if let (CastStyle::Ward, Some(cell)) = (style, aim) {
        return acting.report(EventKind::LaidWard(id, cell));
    }
    let ability = corrupted(
        &content.rules.monsters,
        content.weave(id, style),
        PowerKind::Spell,
        stats.traits,
    );
    miscasts.abilities_used.write(AbilityUsed {
        user: user.into(),
        ability,
        aim,
        potency: styled_potency(&content, id, stats, style),
        leaves: None,
        only_on: None,
    });
}
