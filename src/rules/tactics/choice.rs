//! Which power or spell a monster uses, in three grades of cunning.

use rand::{RngExt, seq::IndexedRandom};

use super::{CreatureItem, Tactician};
use crate::{
    content::{
        Ability, Cunning, Effect, Hindrance, Id, PowerDef, PowerKind, Shape, SpellDef, Stat, Trait,
    },
    grid::Cell,
    model::*,
    rules::{
        casting,
        displacement::{beckon_landing, pounce_landing},
        embrace::shields,
        inflict_chance, powers,
        relics::is_beaten,
        spawning::room_to_summon,
        wounds::{Harm, healing_limit},
    },
};

/// Below these percents of its health a monster heals, and then escapes or risks burning out.
const HURT_BELOW: i32 = 50;
const DESPERATE_BELOW: i32 = 30;

/// What things are worth, beside damage, which is worth twice its percent of the foe's health.
const SLIGHT: i32 = 8;
const USEFUL: i32 = 30;
const PRESSING: i32 = 60;
const VITAL: i32 = 150;

/// Something that would reach, and how much good it would do. Useless things are worth 0.
#[derive(Clone, Copy)]
struct Candidate {
    action: Action,
    worth: i32,
}

impl Tactician<'_, '_, '_, '_> {
    pub(super) fn use_magic(&mut self) -> Option<Action> {
        let frequency = self.me.stats[Stat::Frequency];
        self.strain()
            .or_else(|| self.use_power(frequency, |_, _| true))
            .or_else(|| self.shoot())
            .or_else(|| self.channel())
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

    fn powers(&self, is_wanted: impl Fn(PowerKind, &Ability) -> bool) -> Vec<Candidate> {
        let (content, me) = (&*self.around.content, self.me);
        let candidate = |(index, &power): (usize, &Id<PowerDef>)| {
            let power = &content[power];
            is_wanted(power.kind, &power.ability).then_some(())?;
            let potency = powers::potency(&content.rules, power.kind, me.stats, me.health.current);
            let (aim, worth) = self.appraise(&power.ability, potency)?;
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

    /// Tries to break its shield, if it knows how and has any hope.
    fn strain(&mut self) -> Option<Action> {
        let (content, me) = (&*self.around.content, self.me);
        let has_hope = shields::break_chance(&content.rules.shields, me.stats.level, me.shielded?)
            .is_possible();
        (has_hope
            && casting::knows_weave(content, me.stats, Effect::BreakShield)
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
    fn dares_embrace(&self) -> bool {
        let is_desperate = self.me.ally.is_none() && self.me.health.is_below(DESPERATE_BELOW);
        let odds = self.around.source.odds(self.me.entity, self.at);
        odds.is_ok_and(|odds| is_desperate || !odds.of_burnout().is_possible())
    }

    /// The spells that it has the mana for.
    fn affordable(&self) -> impl Iterator<Item = Id<SpellDef>> {
        let (content, me) = (&*self.around.content, self.me);
        let mana = me
            .holding
            .map_or(me.stats[Stat::Capacity], |holding| holding.mana);
        // Its last point of mana is what keeps a shield up.
        let spare = mana - i32::from(self.holds_a_shield());
        let is_castable = move |&spell: &Id<SpellDef>| {
            content[spell].level <= spare && casting::own_action(&content[spell]).is_none()
        };
        me.stats.spells.iter().copied().filter(is_castable)
    }

    fn holds_a_shield(&self) -> bool {
        self.foe
            .shielded
            .is_some_and(|shield| shield.holders.contains(self.me.uid))
    }

    fn weaves(&self) -> Vec<Candidate> {
        let content = &*self.around.content;
        let candidate = |spell: Id<SpellDef>| {
            let potency = casting::potency(&content.rules.casting, &content[spell], self.me.stats);
            let (aim, worth) = self.appraise(&content[spell].ability, potency)?;
            Some(Candidate {
                action: Action::Cast(spell, Some(aim)),
                worth,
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
            || self.is_moved_to(self.around.content.rules.casting.monster_frequency))
        .then_some(())?;
        let cast = self.pick(self.weaves())?;
        if self.me.holding.is_some() {
            Some(cast)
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

    /// Where to aim an ability, and what that is worth. `None` if it reaches nobody that it is for.
    fn appraise(&self, ability: &Ability, potency: Potency) -> Option<(Cell, i32)> {
        let total = |worth: &dyn Fn(Effect) -> i32| {
            ability.effects.iter().map(|&effect| worth(effect)).sum()
        };
        if ability.shape == Shape::Caster {
            return Some((self.at, total(&|effect| self.worth_to_self(effect))));
        }
        if self.me.stats.is(Hindrance::Blind) {
            return None;
        }
        if self.around.content.is_aid(ability) {
            let range = ability.shape.reach();
            let aid = |cell| {
                let friend = self.friend_at(cell).filter(|_| cell != self.at)?;
                let area = self.area(ability.shape, cell);
                (area.contains(&cell) && (self.is_with(self.foe) || !area.contains(&self.foe_at)))
                    .then_some(())?;
                Some((cell, total(&|effect| self.worth_of_aid(effect, &friend))))
            };
            return self
                .at
                .disc(range)
                .filter_map(aid)
                .max_by_key(|&(_, worth)| worth);
        }
        let area = self.area(ability.shape, self.foe_at);
        (area.contains(&self.foe_at) && !self.is_with(self.foe)).then_some(())?;
        let rules = &self.around.content.rules.shields;
        let is_allowed =
            |&effect| shields::check_effect(rules, effect, *self.me.uid, self.foe.shielded).is_ok();
        ability.effects.iter().all(is_allowed).then_some(())?;
        let would_suffer = |friend: CreatureItem| {
            ability
                .effects
                .iter()
                .any(|&effect| match Harm::of(effect, potency, friend.stats) {
                    Some(harm) => harm.most() > 0,
                    None => !ability.does_damage() && !effect.is_on_cells(),
                })
        };
        let is_careless = area
            .iter()
            .filter_map(|&cell| self.friend_at(cell))
            .any(would_suffer);
        let worth = if is_careless {
            0
        } else {
            total(&|effect| self.worth_against_foe(effect, potency))
        };
        Some((self.foe_at, worth))
    }

    fn area(&self, shape: Shape, aim: Cell) -> Vec<Cell> {
        let is_occupied = |cell| self.occupancy.at(cell).is_some();
        Footprint::trace(
            shape,
            self.at,
            aim,
            |cell| self.map.is_solid(cell),
            is_occupied,
        )
        .area
    }

    fn friend_at(&self, cell: Cell) -> Option<CreatureItem<'_, '_>> {
        let creature = self.around.creatures.get(self.occupancy.at(cell)?).ok()?;
        self.is_with(&creature).then_some(creature)
    }

    fn is_with(&self, other: &CreatureItem) -> bool {
        self.me.is_friendly() == other.is_friendly()
    }

    fn worth_of_aid(&self, effect: Effect, friend: &CreatureItem) -> i32 {
        let content = &self.around.content;
        let is_tired = |stamina: &Stamina| stamina.percent() < content.rules.source.certain_from;
        let is_awake = self.sees_foe
            && friend
                .monster
                .is_none_or(|(_, awareness)| !awareness.is_asleep());
        let tends_below = if self.me.ally.is_some() {
            content.rules.companions.heals_below
        } else {
            HURT_BELOW
        };
        let limit = healing_limit(&content.rules.healing, self.me.stats.sex, friend.stats.sex);
        match effect {
            Effect::Heal(_) if friend.health.is_below(DESPERATE_BELOW) => VITAL,
            Effect::Heal(_) if friend.health.is_below(tends_below.min(limit)) => PRESSING,
            Effect::Cure(status) if friend.statuses.has(status) => PRESSING,
            Effect::Refresh(_) if friend.stamina.is_some_and(is_tired) => PRESSING,
            Effect::Inflict { status, .. }
                if content[status].helpful && is_awake && !friend.statuses.has(status) =>
            {
                USEFUL
            }
            _ => 0,
        }
    }

    fn worth_to_self(&self, effect: Effect) -> i32 {
        let me = self.me;
        let is_pressed = self.at.steps_to(self.foe_at) == 1
            && (me.stats[Stat::Standoff] > 0 || me.health.is_below(HURT_BELOW));
        let is_unroused =
            |friend: CreatureItem| friend.monster.is_some_and(|(_, mind)| mind.is_unroused());
        match effect {
            Effect::Heal(_) | Effect::Cure(_) | Effect::Refresh(_) => self.worth_of_aid(effect, me),
            _ if !self.sees_foe => 0,
            Effect::Blink { .. } if is_pressed => PRESSING,
            Effect::Teleport | Effect::Alarm { .. } if me.ally.is_some() => 0,
            Effect::Teleport if me.health.is_below(DESPERATE_BELOW) => VITAL,
            Effect::Summon { .. } | Effect::Call { .. } => self.worth_of_summoning(),
            Effect::Alarm { radius }
                if self
                    .at
                    .disc(radius)
                    .filter_map(|cell| self.friend_at(cell))
                    .any(is_unroused) =>
            {
                PRESSING
            }
            _ => self.worth_of_aid(effect, me),
        }
    }

    fn worth_of_summoning(&self) -> i32 {
        let rules = &self.around.content.rules.monsters;
        let room = room_to_summon(
            rules,
            *self.me.uid,
            self.me.spawned || self.me.ally.is_some(),
            self.around.spawned.iter(),
        );
        if room > 0 { USEFUL } else { 0 }
    }

    /// Only the skilled know what their foe shrugs off.
    fn worth_against_foe(&self, effect: Effect, potency: Potency) -> i32 {
        let (content, foe) = (&self.around.content, self.foe);
        let anyone = Stats::default();
        let supposed = if self.kind.cunning == Cunning::Skilled {
            foe.stats
        } else {
            &anyone
        };
        let can_channel = foe.channels && !foe.burnt_out;
        if let Some(harm) = Harm::of(
            effect,
            potency.at(self.at.distance_to(self.foe_at)),
            supposed,
        ) {
            let twice_mean = harm.least() + harm.most();
            return twice_mean.signum() + (100 * twice_mean / foe.health.max.max(1)).min(VITAL);
        }
        match effect {
            Effect::Inflict { status, chance, .. }
                if !foe.statuses.has(status) && !supposed.immune.contains(&status) =>
            {
                i32::from(
                    inflict_chance(&content.rules.casting, chance, potency, supposed).is_possible(),
                ) * USEFUL
            }
            Effect::Beckon
                if beckon_landing(self.map, self.occupancy, self.at, self.foe_at).is_some() =>
            {
                USEFUL
            }
            Effect::Pounce
                if pounce_landing(
                    self.map,
                    self.occupancy,
                    self.me.stats,
                    self.at,
                    self.foe_at,
                )
                .is_some() =>
            {
                USEFUL
            }
            Effect::Blink { .. } | Effect::Teleport | Effect::Push { .. }
                if self.me.health.is_below(HURT_BELOW) =>
            {
                PRESSING
            }
            Effect::Blink { .. }
            | Effect::Teleport
            | Effect::Push { .. }
            | Effect::Tire(_)
            | Effect::Steal => SLIGHT,
            Effect::Cloud { .. } if self.me.ally.is_none() => USEFUL,
            Effect::Shield { .. } if can_channel => VITAL,
            Effect::TieOff if self.me.health.is_below(HURT_BELOW) => VITAL,
            Effect::Still
                if foe
                    .shielded
                    .is_some_and(|it| it.holders.len() as i32 >= content.rules.shields.circle) =>
            {
                2 * VITAL
            }
            Effect::Leash if can_channel && foe.monster.is_none() && !foe.collared => {
                VITAL
                    * i32::from(is_beaten(
                        &content.rules.relics,
                        *foe.health,
                        foe.shielded.is_some(),
                    ))
            }
            Effect::Summon { .. } => self.worth_of_summoning(),
            _ => 0,
        }
    }
}
