//! Where a monster would aim an ability, and how much good it thinks that would do.

use super::{CreatureItem, Tactician};
use crate::{
    content::{Ability, Cunning, Effect, Hindrance, Shape, Stat, WeaponUse},
    engine::{Footprint, Potency, Stamina, Stats, scaled},
    features::{
        combat::wounds::{Harm, healing_limit},
        embrace::shields,
        monster_ai::effect_worths::Victim,
        movement::displacement::{beckon_landing, can_swap, pounce_landing},
        spawning::rules::room_to_summon,
        statuses::rules::{inflict_chance, on_the_sleepless},
        terrain::foresight::Consequence,
    },
    grid::Cell,
};

impl Tactician<'_, '_, '_, '_> {
    /// Where to aim an ability, and what that is worth. `None` if it reaches nobody that it is for.
    pub(super) fn appraise(&self, ability: &Ability, potency: Potency) -> Option<(Cell, i32)> {
        let ability = &*scaled(
            ability,
            self.me.stats,
            *self.me.health,
            self.me.stamina.copied(),
        );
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
                let area = self.footprint(ability.shape, cell).area;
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
        let rules = &self.around.content.rules.shields;
        let is_allowed =
            |&effect| shields::check_effect(rules, effect, *self.me.uid, self.foe.shielded).is_ok();
        (!self.is_with(self.foe) && ability.effects.iter().all(is_allowed)).then_some(())?;
        // The skilled also think of the water, gas or keg beside a foe whom they cannot reach.
        let is_artful = self.kind.cunning == Cunning::Skilled
            && ability.shape.range().is_some()
            && ability.does_damage();
        let beside = self
            .foe_at
            .neighbours()
            .filter(|&it| is_artful && it != self.at);
        let indirect = || {
            beside
                .filter_map(|aim| self.appraise_attack(ability, potency, aim))
                .max_by_key(|it| it.1)
        };
        self.appraise_attack(ability, potency, self.foe_at)
            .or_else(indirect)
    }

    fn appraise_attack(
        &self,
        ability: &Ability,
        potency: Potency,
        aim: Cell,
    ) -> Option<(Cell, i32)> {
        let (content, footprint) = (&*self.around.content, self.footprint(ability.shape, aim));
        let ground = self.foresee(ability, &footprint);
        let mut effects = ground.effects_on(content, self.foe_at, self.foe.stats);
        let is_direct = footprint.area.contains(&self.foe_at);
        (is_direct || !effects.is_empty()).then_some(())?;
        effects.extend(ability.effects.iter().filter(|_| is_direct));
        let is_a_blow = matches!(ability.uses, Some(WeaponUse::Blow(_)));
        let would_suffer = |friend: CreatureItem| {
            is_a_blow
                || ability.effects.iter().any(|&effect| {
                    match Harm::of(effect, potency, friend.stats) {
                        Some(harm) => harm.most() > 0,
                        None => !ability.does_damage() && !effect.is_on_cells(),
                    }
                })
        };
        let is_friend_harmed = |&(cell, _): &(Cell, Consequence)| {
            self.friend_at(cell).is_some_and(|it| {
                ground.harms(content, cell, it.stats) || ground.may_spread_to(cell)
            })
        };
        let is_careless = footprint
            .area
            .iter()
            .filter_map(|&cell| self.friend_at(cell))
            .any(would_suffer)
            || ground.0.iter().any(is_friend_harmed);
        let worth = effects
            .into_iter()
            .map(|effect| self.worth_against_foe(effect, potency));
        let blow = i32::from(is_a_blow && is_direct) * self.rules.useful;
        Some((
            aim,
            if is_careless {
                0
            } else {
                blow + worth.sum::<i32>()
            },
        ))
    }

    fn footprint(&self, shape: Shape, aim: Cell) -> Footprint {
        let is_occupied = |cell| self.occupancy.at(cell).is_some();
        Footprint::trace(
            shape,
            self.at,
            aim,
            |cell| self.map.is_solid(cell),
            is_occupied,
        )
    }

    pub(super) fn friend_at(&self, cell: Cell) -> Option<CreatureItem<'_, '_>> {
        let creature = self.around.creatures.get(self.occupancy.at(cell)?).ok()?;
        self.is_with(&creature).then_some(creature)
    }

    fn is_with(&self, other: &CreatureItem) -> bool {
        let is_its_rival = other.entity == self.foe.entity && !self.me.is_friendly();
        self.me.is_friendly() == other.is_friendly() && !is_its_rival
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
            self.rules.hurt_below
        };
        let limit = healing_limit(&content.rules.healing, self.me.stats.sex, friend.stats.sex);
        match effect {
            Effect::Heal(_) if friend.health.is_below(self.rules.desperate_below) => {
                self.rules.vital
            }
            Effect::Heal(_) if friend.health.is_below(tends_below.min(limit)) => {
                self.rules.pressing
            }
            Effect::Cure(status) if friend.statuses.has(status) => self.rules.pressing,
            Effect::Refresh(_) if friend.stamina.is_some_and(is_tired) => self.rules.pressing,
            Effect::Inflict { status, .. }
                if content[status].helpful && is_awake && !friend.statuses.has(status) =>
            {
                self.rules.useful
            }
            _ => 0,
        }
    }

    fn worth_to_self(&self, effect: Effect) -> i32 {
        let me = self.me;
        let is_pressed = self.at.steps_to(self.foe_at) == 1
            && (me.stats[Stat::Standoff] > 0 || me.health.is_below(self.rules.hurt_below));
        let is_unroused =
            |friend: CreatureItem| friend.monster.is_some_and(|(_, mind)| mind.is_unroused());
        match effect {
            Effect::Heal(_) | Effect::Cure(_) | Effect::Refresh(_) => self.worth_of_aid(effect, me),
            _ if !self.sees_foe => 0,
            Effect::Blink { .. } if is_pressed => self.rules.pressing,
            Effect::Teleport | Effect::Alarm { .. } if me.ally.is_some() => 0,
            Effect::Teleport if me.health.is_below(self.rules.desperate_below) => self.rules.vital,
            Effect::Summon { .. } | Effect::Call { .. } => self.worth_of_summoning(),
            Effect::Become(_)
            | Effect::Signal(_)
            | Effect::Spawn { .. }
            | Effect::SetTerrain { .. } => self.rules.slight,
            Effect::Alarm { radius }
                if self
                    .at
                    .disc(radius)
                    .filter_map(|cell| self.friend_at(cell))
                    .any(is_unroused) =>
            {
                self.rules.pressing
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
        if room > 0 { self.rules.useful } else { 0 }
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
        let effect = match foe.is_friendly() {
            true => on_the_sleepless(&content.rules.awareness, effect),
            false => effect,
        };
        if let Some(harm) = Harm::of(
            effect,
            potency.at(self.at.distance_to(self.foe_at)),
            supposed,
        ) {
            let twice_mean = harm.least() + harm.most();
            return twice_mean.signum()
                + (100 * twice_mean / foe.health.max.max(1)).min(self.rules.vital);
        }
        match effect {
            Effect::Inflict { status, chance, .. }
                if !foe.statuses.has(status) && !supposed.immune.contains(&status) =>
            {
                i32::from(
                    inflict_chance(&content.rules.casting, chance, potency, supposed).is_possible(),
                ) * self.rules.useful
            }
            Effect::Beckon
                if beckon_landing(self.map, self.occupancy, self.at, self.foe_at).is_some() =>
            {
                self.rules.useful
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
                self.rules.useful
            }
            Effect::Blink { .. } | Effect::Teleport | Effect::Push { .. }
                if self.me.health.is_below(self.rules.hurt_below) =>
            {
                self.rules.pressing
            }
            Effect::Blink { .. }
            | Effect::Teleport
            | Effect::Push { .. }
            | Effect::Tire(_)
            | Effect::Steal => self.rules.slight,
            Effect::Swap if can_swap(self.map, self.me.stats, foe.stats, self.foe_at) => {
                match self.map.admits(self.at, supposed.gait()) {
                    true => self.rules.slight,
                    false => self.rules.pressing,
                }
            }
            Effect::Spawn { .. } => self.rules.useful,
            Effect::SetTerrain { .. } if self.me.ally.is_none() => self.rules.slight,
            Effect::Cloud { .. } if self.me.ally.is_none() => self.rules.useful,
            Effect::Shield { .. } if can_channel => self.rules.vital,
            Effect::TieOff if self.me.health.is_below(self.rules.hurt_below) => self.rules.vital,
            Effect::Still
                if foe
                    .shielded
                    .is_some_and(|it| it.holders.len() as i32 >= content.rules.shields.circle) =>
            {
                2 * self.rules.vital
            }

            Effect::Summon { .. } => self.worth_of_summoning(),
            _ => {
                let victim = Victim {
                    health: *foe.health,
                    is_player: foe.monster.is_none(),
                    can_channel,
                    is_shielded: foe.shielded.is_some(),
                    is_held: foe.held_by.is_some(),
                };
                self.around.worths.of(content, effect, victim)
            }
        }
    }
}
