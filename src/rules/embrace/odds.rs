//! The arithmetic of embracing. The screen shows what these functions return, and the rules roll it.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    content::{Content, SourceRules},
    model::*,
};

/// Everything that stands between a channeler and the Source.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub no_magic: bool,
    pub burnt_out: bool,
    pub shield: i32,
    pub stamina: i32,
    pub blocked: bool,
}

/// The odds of an attempt that nothing refuses.
#[derive(Clone, Copy, Debug)]
pub struct EmbraceOdds {
    past_block: Chance,
    held: Chance,
    burnout: Chance,
}

impl EmbraceOdds {
    /// The whole attempt's chance of ending with the Source held.
    pub fn of_holding(self) -> Chance {
        self.past_block.and(self.held)
    }

    /// The whole attempt's chance of ending in burnout.
    pub fn of_burnout(self) -> Chance {
        self.past_block.and(self.burnout)
    }

    pub(super) fn roll(self, rng: &mut Generator) -> EmbraceOutcome {
        if !self.past_block.roll(rng) {
            return EmbraceOutcome::Blocked;
        }
        match Chance::roll_either(self.held, self.burnout, rng) {
            Some(true) => EmbraceOutcome::Held,
            Some(false) => EmbraceOutcome::Burnout,
            None => EmbraceOutcome::Failed,
        }
    }
}

/// The table of checks, in order. The first that fails ends the attempt.
pub fn odds(rules: &SourceRules, reach: Reach) -> Result<EmbraceOdds, Refusal> {
    ensure(!reach.no_magic, Refusal::NoMagic)?;
    ensure(!reach.burnt_out, Refusal::BurntOut)?;
    ensure(reach.shield == 0, Refusal::Shielded)?;
    ensure(reach.stamina > rules.exhausted_at, Refusal::Exhausted)?;
    let depth_of_danger = Chance::of(
        rules.burnout_from + 1 - reach.stamina,
        rules.burnout_from - rules.exhausted_at,
    );
    Ok(EmbraceOdds {
        past_block: if reach.blocked {
            Chance::percent(rules.past_block)
        } else {
            Chance::CERTAIN
        },
        held: Chance::of(
            reach.stamina - rules.exhausted_at,
            rules.certain_from - rules.exhausted_at,
        ),
        burnout: Chance::percent(rules.worst_burnout).and(depth_of_danger),
    })
}

/// The chance of burning out by casting a spell dearer than the mana left.
pub fn overdraw_risk(rules: &SourceRules, cost: i32, mana: i32) -> Chance {
    Chance::percent(rules.overdraw_risk * (cost - mana))
}

/// The thousandths of a point of stamina that a cast takes.
pub fn cast_fatigue(rules: &SourceRules, cost: i32, capacity: i32) -> i32 {
    rules.pool_cost * Stamina::POINT * cost / capacity.max(1)
}

/// Looks up any creature's [`Reach`].
#[derive(SystemParam)]
pub struct SourceAccess<'w, 's> {
    content: Res<'w, Content>,
    areas: Query<'w, 's, &'static NoMagicArea>,
    channelers: Query<
        'w,
        's,
        (
            &'static Stamina,
            Option<&'static Shielded>,
            Has<BurntOut>,
            Has<Blocked>,
        ),
        With<Channeler>,
    >,
    positions: Query<'w, 's, &'static Position>,
}

impl SourceAccess<'_, '_> {
    /// `None` for a creature that is no channeler.
    pub fn reach(&self, creature: Entity) -> Option<Reach> {
        let (stamina, shielded, burnt_out, blocked) = self.channelers.get(creature).ok()?;
        let at = self.positions.get(creature).ok()?;
        Some(Reach {
            no_magic: self.areas.iter().any(|area| area.0.contains(&at.0)),
            burnt_out,
            shield: shielded.map_or(0, |shield| shield.points()),
            stamina: stamina.percent(),
            blocked,
        })
    }

    pub fn odds(&self, creature: Entity) -> Result<EmbraceOdds, Refusal> {
        odds(
            &self.content.rules.source,
            self.reach(creature).ok_or(Refusal::CannotChannel)?,
        )
    }
}
