//! Which power or spell a monster uses, in three grades of cunning.

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use super::Tactician;
use crate::{
    content::{
        Ability, Cunning, Effect, Hindrance, Id, PowerDef, PowerKind, Shape, SpellDef, Stat, Trait,
    },
    engine::{Action, Chance},
    features::{abilities::powers, casting::spells, embrace::shields, gathering::marking::Marker},
    grid::Cell,
};

/// Something that would reach, and how much good it would do. Useless things are worth 0.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub action: Action,
    pub worth: i32,
}

impl Tactician<'_, '_, '_, '_> {
    pub(super) fn use_magic(&mut self) -> Option<Action> {
        let frequency = self.me.stats[Stat::Frequency];
        self.break_out()
            .or_else(|| self.use_power(frequency, |_, _| true))
            .or_else(|| self.shoot())
            .or_else(|| self.channel())
    }

    /// Against a natural enemy it uses only blows and what wounds: its alarms and snares are for the player.
    pub(super) fn feud(&mut self) -> Option<Action> {
        if self.me.stats.is(Hindrance::Confused) {
            return self.wander();
        }
        let frequency = self.me.stats[Stat::Frequency];
        self.get_clear()
            .or_else(|| self.use_power(frequency, |_, it| it.does_damage()))
            .or_else(|| self.shoot())
            .or_else(|| self.strike())
            .or_else(|| self.close_in())
    }

    /// Healing and escape, which need no foe in sight.
    pub(super) fn look_after_itself(&mut self) -> Option<Action> {
        let mends = |effect: &Effect| {
            matches!(
                effect,
                Effect::Heal(_)
                    | Effect::Cure(_)
                    | Effect::Refresh(_)
                    | Effect::Blink { .. }
                    | Effect::Teleport
            )
        };
        let is_self_care = |_, ability: &Ability| {
            ability.shape == Shape::Caster && ability.effects.iter().any(mends)
        };
        let frequency = if self.me.health.is_full() {
            0
        } else {
            self.me.stats[Stat::Frequency]
        };
        self.use_power(frequency, is_self_care)
    }

    fn shoot(&mut self) -> Option<Action> {
        (self.kind.is(Trait::Archer) && self.at.steps_to(self.foe_at) > 1).then_some(())?;
        let frequency = self.around.content.rules.monsters.archer_shoots;
        self.use_power(frequency, |kind, _| kind == PowerKind::Missile)
    }

    /// Whether it can harm its foe or help a friend from where it stands, or has a shield to keep up.
    pub(super) fn has_a_shot(&self) -> bool {
        let is_aimed =
            |_, ability: &Ability| ability.shape != Shape::Caster && ability.does_damage();
        let is_aid = |_, ability: &Ability| {
            ability.shape != Shape::Caster && self.around.content.is_aid(ability)
        };
        self.holds_a_shield()
            || !self.powers(is_aid).is_empty()
            || self.powers(is_aimed).iter().any(|power| power.worth > 0)
    }

    fn use_power(
        &mut self,
        frequency: i32,
        is_wanted: impl Fn(PowerKind, &Ability) -> bool,
    ) -> Option<Action> {
        (!self.me.stats.powers.is_empty() && self.is_moved_to(frequency)).then_some(())?;
        self.pick(self.powers(is_wanted))
    }

    pub(super) fn powers(&self, is_wanted: impl Fn(PowerKind, &Ability) -> bool) -> Vec<Candidate> {
        let (content, me) = (&*self.around.content, self.me);
        let candidate = |(index, &power): (usize, &Id<PowerDef>)| {
            let power = &content[power];

            let is_kept_from_it = (power.is_spoken() && me.stats.is(Hindrance::Silenced))
                || (power.is_gathered() && !self.can_gather());
            (is_wanted(power.kind, &power.ability) && !is_kept_from_it).then_some(())?;
            let potency = powers::potency(&content.rules, power.kind, me.stats, me.health.current);
            let (aim, worth) = self.appraise(&power.ability, potency)?;
            (!power.wind_up || self.leaves_an_answer(power.ability.shape, aim)).then_some(())?;
            Some(Candidate {
                action: Action::UsePower(index, aim),
                worth,
            })
        };
        me.stats
            .powers
            .iter()
            .enumerate()
            .filter_map(candidate)
            .collect()
    }

    /// Whether its foe could step out of the cells that it would mark.
    fn leaves_an_answer(&self, shape: Shape, aim: Cell) -> bool {
        let marker = Marker {
            map: self.map,
            occupancy: self.occupancy,
            shape,
            from: self.at,
            victim: aim,
        };
        let can_step = ![Hindrance::Snared, Hindrance::Paralysed, Hindrance::Confused]
            .iter()
            .any(|&it| self.foe.stats.is(it));
        shape == Shape::Caster
            || (aim == self.foe_at
                && can_step
                && marker.can_step_clear(marker.aim_with_a_way_out()))
    }

    /// Tries to break its shield, if it knows how and has any hope.
    fn break_out(&mut self) -> Option<Action> {
        let (content, me) = (&*self.around.content, self.me);
        let has_hope = shields::break_chance(&content.rules.shields, me.stats.level, me.shielded?)
            .is_possible();
        (has_hope
            && spells::knows_weave(content, me.stats, Effect::BreakShield)
            && me
                .stamina
                .is_some_and(|it| it.percent() >= content.rules.shields.break_cost)
            && self.is_moved_to(content.rules.casting.monster_frequency))
        .then_some(Action::BreakShield)
    }

    /// Whether there is anyone to heal or help, and it is able to.
    pub(super) fn has_work(&self) -> bool {
        let is_able = self.me.holding.is_some() || self.dares_embrace();
        is_able && self.weaves().iter().any(|weave| weave.worth > 0)
    }

    /// A companion never risks burning out, and a foe only when it is desperate.
    pub(super) fn dares_embrace(&self) -> bool {
        let is_desperate =
            self.me.ally.is_none() && self.me.health.is_below(self.rules.desperate_below);
        let odds = self.around.source.odds(self.me.entity, self.at);
        odds.is_ok_and(|odds| is_desperate || !odds.of_burnout().is_possible())
    }

    /// The spells that it has the mana for.
    pub(super) fn affordable(&self) -> impl Iterator<Item = Id<SpellDef>> {
        let (content, me) = (&*self.around.content, self.me);
        let mana = me
            .holding
            .map_or(me.stats[Stat::Capacity], |holding| holding.mana);
        // Its last point of mana is what keeps a shield up.
        let spare = mana - i32::from(self.holds_a_shield());
        let is_castable = move |&spell: &Id<SpellDef>| {
            content[spell].level <= spare && spells::own_action(&content[spell]).is_none()
        };
        me.stats.spells.iter().copied().filter(is_castable)
    }

    fn holds_a_shield(&self) -> bool {
        self.foe
            .shielded
            .is_some_and(|shield| shield.holders.contains(self.me.uid))
    }

    pub(super) fn weaves(&self) -> Vec<Candidate> {
        let content = &*self.around.content;
        let candidate = |spell: Id<SpellDef>| {
            let is_gathered = content[spell].level >= content.rules.gathering.from_level;
            (!is_gathered || self.can_gather()).then_some(())?;
            let potency = spells::potency(&content.rules.casting, &content[spell], self.me.stats);
            let (aim, worth) = self.appraise(&content[spell].ability, potency)?;
            Some(Candidate {
                action: Action::Cast(spell, Some(aim)),
                worth: worth + worth.signum() * self.fondness_for(spell),
            })
        };
        self.affordable().filter_map(candidate).collect()
    }

    fn channel(&mut self) -> Option<Action> {
        if self.affordable().next().is_none() {
            return self
                .me
                .holding
                .filter(|_| !self.holds_a_shield())
                .map(|_| Action::Release);
        }
        (self.me.ally.is_some()
            || self.was_a_caster()
            || self.is_moved_to(self.around.content.rules.casting.monster_frequency))
        .then_some(())?;
        let cast = self.pick(self.weaves())?;
        if self.me.holding.is_some() {
            Some(self.deepen(cast))
        } else {
            self.dares_embrace().then_some(Action::Embrace)
        }
    }

    fn is_moved_to(&mut self, frequency: i32) -> bool {
        let out_of = if self.me.stats.is(Hindrance::Stunned) {
            200
        } else {
            100
        };
        frequency > 0 && Chance::of(frequency, out_of).roll(self.rng)
    }

    fn pick(&mut self, mut candidates: Vec<Candidate>) -> Option<Action> {
        let rules = &self.around.content.rules.monsters;
        let judgement = match self.kind.cunning {
            _ if self.me.ally.is_some() => Some(rules.skilled),
            Cunning::Unskilled => None,
            Cunning::Ordinary => Some(rules.ordinary),
            Cunning::Skilled => Some(rules.skilled),
        };
        candidates.retain(|candidate| candidate.worth > 0 || judgement.is_none());
        let chosen = match judgement {
            Some(judgement)
                if candidates.len() > 1 && !Chance::percent(judgement.whim).roll(self.rng) =>
            {
                let errors = -judgement.error..=judgement.error;
                candidates
                    .iter()
                    .max_by_key(|it| it.worth * (100 + self.rng.random_range(errors.clone())))
            }
            _ => candidates.choose(self.rng),
        };
        chosen.map(|candidate| candidate.action)
    }
}
