//! Casting: the roll against the failure number, and handing the spell to the effect interpreter.

mod failure;

use bevy::prelude::*;

pub use failure::{FailureNumber, power};

use super::{abilities::check_aim, powers::corrupted};
use crate::{
    content::{CastingRules, Content, Effect, Hindrance, PowerKind, SpellDef},
    model::*,
};

/// Lets creatures cast the spells that they know.
#[derive(Debug)]
pub struct CastingPlugin;

impl Plugin for CastingPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            Turn,
            (
                interpret.in_set(Step::Interpret),
                check.in_set(Step::Check),
                cast.in_set(Step::Perform),
            ),
        );
    }
}

/// What a caster brings to a spell.
pub fn potency(rules: &CastingRules, spell: &SpellDef, caster: &Stats) -> Potency {
    let power = power(spell, caster);
    Potency {
        power,
        accuracy: power / rules.power_per_accuracy,
        weaver: caster.sex,
        ..Potency::PLAIN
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
            .and(ensure(!stats.is(Hindrance::Confused), Refusal::TooConfused))
            .and_then(|()| check_aim(&content[spell].ability, at.0, aim, stats)),
    );
}

fn cast(
    mut acting: Acting,
    mut unleashed: MessageWriter<Unleash>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    casters: Query<&Stats>,
) {
    let Some((user, Action::Cast(id, aim))) = acting.get() else {
        return;
    };
    let Ok(stats) = casters.get(user) else { return };
    let (rules, spell) = (&content.rules.casting, &content[id]);
    if FailureNumber::of(rules, spell, stats).roll(&mut rng.0) {
        acting.report(EventKind::Cast(id));
        let ability = corrupted(
            &content.rules.monsters,
            &spell.ability,
            PowerKind::Spell,
            stats.traits,
        );
        let potency = potency(rules, spell, stats);
        unleashed.write(Unleash {
            user,
            ability,
            aim,
            potency,
            leaves: None,
        });
    } else {
        acting.report(EventKind::FailedToCast(id));
    }
}
