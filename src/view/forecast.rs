//! The odds of an attack, from the same functions that roll it.

use std::collections::BTreeMap;

use super::{Foe, Knowledge};
use crate::{
    content::{Ability, Effect, Id, SpellDef},
    grid::Cell,
    model::*,
    rules::{
        casting::{self, FailureNumber},
        combat, inflict_chance, missiles,
        wounds::Harm,
    },
};

/// A way that the player can bring an ability to bear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Melee,
    Shoot,
    Cast(Id<SpellDef>),
    Use(PackIndex),
}

impl Attack {
    /// The action that makes this attack from `here`.
    pub fn at(self, here: Cell, aim: Cell) -> Action {
        let aim_if_elsewhere = Some(aim).filter(|&aim| aim != here);
        match self {
            Self::Melee => here.direction_to(aim).map_or(Action::Wait, Action::Attack),
            Self::Shoot => Action::Shoot(aim),
            Self::Cast(spell) => Action::Cast(spell, aim_if_elsewhere),
            Self::Use(index) => Action::Use(index, aim_if_elsewhere),
        }
    }
}

/// What one attack would do to one creature.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// That it is cast, if it is a spell, and then lands.
    pub lands: Chance,
    /// The least and most damage if it does.
    pub damage: Option<(i32, i32)>,
    /// These two count the chance of not landing.
    pub mean_damage: f64,
    pub kills: f64,
    /// Each thing that it may do besides, with the chance of that if it lands.
    pub also: Vec<(String, Chance)>,
}

impl Knowledge<'_, '_> {
    /// `None` for melee, and for what the character cannot do.
    pub fn ability(&self, attack: Attack) -> Option<&Ability> {
        let (content, me) = (&*self.content, &*self.me);
        match attack {
            Attack::Melee => None,
            Attack::Cast(spell) => Some(&content[spell].ability),
            Attack::Use(index) => Some(&content[me.pack.get(index)?.kind].usable.as_ref()?.ability),
            Attack::Shoot => Some(
                &missiles::loaded_launcher(content, me.pack, me.equipment)
                    .ok()?
                    .0
                    .ability,
            ),
        }
    }

    /// The launcher if it is loaded, or else something that can be thrown and picked up again.
    pub fn ranged_attack(&self) -> Result<Attack, Refusal> {
        let (content, me) = (&*self.content, &*self.me);
        let is_throwable =
            |item: Item| content[item.kind].usable.is_some() && content[item.kind].survives > 0;
        missiles::loaded_launcher(content, me.pack, me.equipment)
            .map(|_| Attack::Shoot)
            .or_else(|refusal| {
                let thrown = me.pack.iter().find(|&(_, item)| is_throwable(item));
                thrown.map(|(index, _)| Attack::Use(index)).ok_or(refusal)
            })
    }

    /// The stack that an attack uses one of.
    pub fn missiles_for(&self, attack: Attack) -> Option<Item> {
        let me = &*self.me;
        me.pack.get(match attack {
            Attack::Use(index) => index,
            Attack::Shoot => {
                missiles::loaded_launcher(&self.content, me.pack, me.equipment)
                    .ok()?
                    .1
            }
            Attack::Melee | Attack::Cast(_) => return None,
        })
    }

    /// Whether an attack aimed at a cell would reach it.
    pub fn reaches(&self, attack: Attack, cell: Cell) -> bool {
        match self.ability(attack) {
            Some(ability) => self.footprint(ability.shape, cell).area.contains(&cell),
            None => attack == Attack::Melee && self.here().steps_to(cell) == 1,
        }
    }

    pub fn chance_to_cast(&self, spell: Id<SpellDef>) -> Chance {
        FailureNumber::of(
            &self.content.rules.casting,
            &self.content[spell],
            self.me.stats,
        )
        .chance_to_cast()
    }

    /// The player's attack on a foe, supposing that it reaches.
    pub fn forecast(&self, attack: Attack, foe: Foe) -> Option<Forecast> {
        let (rules, me) = (&self.content.rules, &*self.me);
        let asleep = foe.awareness.is_asleep();
        let Some(ability) = self.ability(attack) else {
            return self
                .blow(me.stats, foe.stats, foe.health, asleep)
                .filter(|_| attack == Attack::Melee);
        };
        let (works, potency) = match attack {
            Attack::Cast(spell) => (
                self.chance_to_cast(spell),
                casting::potency(&rules.casting, &self.content[spell], me.stats),
            ),
            _ => (Chance::CERTAIN, missiles::potency(me.stats)),
        };
        let hits = combat::hit_chance(
            &rules.combat,
            potency.accuracy,
            foe.stats,
            asleep || !ability.can_miss(),
        );
        let effects: Vec<_> = ability
            .effects
            .iter()
            .map(|&effect| (effect, potency))
            .collect();
        let mut forecast = self.outcome(works.and(hits), &effects, foe.stats, foe.health);
        if foe.kind.senses.sleep > 0 {
            forecast
                .also
                .extend(effects.iter().filter_map(|&(effect, _)| match effect {
                    Effect::Lull { chance } => Some((
                        "asleep".into(),
                        inflict_chance(&rules.casting, chance, potency, foe.stats),
                    )),
                    _ => None,
                }));
        }
        Some(forecast)
    }

    /// A foe's blow against the player.
    pub fn forecast_blow_of(&self, foe: Foe) -> Option<Forecast> {
        self.blow(foe.stats, self.me.stats, *self.me.health, false)
    }

    fn blow(
        &self,
        attacker: &Stats,
        target: &Stats,
        health: Health,
        asleep: bool,
    ) -> Option<Forecast> {
        let (rules, blow) = (&self.content.rules.combat, attacker.blow.as_ref()?);
        let potency = combat::blow_potency(rules, attacker, asleep);
        let mut effects = vec![(combat::blow_damage(blow), potency)];
        effects.extend(blow.effects.iter().map(|&effect| (effect, Potency::PLAIN)));
        Some(self.outcome(
            combat::hit_chance(rules, potency.accuracy, target, asleep),
            &effects,
            target,
            health,
        ))
    }

    fn outcome(
        &self,
        lands: Chance,
        effects: &[(Effect, Potency)],
        target: &Stats,
        health: Health,
    ) -> Forecast {
        let harms = || {
            effects
                .iter()
                .filter_map(|&(effect, potency)| Harm::of(effect, potency, target))
        };
        // Totals stop at the target's health, which keeps the table small.
        let mut totals = BTreeMap::from([(0, lands.fraction())]);
        for harm in harms() {
            let mut next = BTreeMap::new();
            for (amount, share) in harm.distribution() {
                for (total, reached) in &totals {
                    *next
                        .entry((total + amount).min(health.current))
                        .or_insert(0.0) += reached * share;
                }
            }
            totals = next;
        }
        let side_effect = |&(effect, potency): &(Effect, Potency)| match effect {
            Effect::Inflict { status, chance, .. } if !target.immune.contains(&status) => {
                let chance = inflict_chance(&self.content.rules.casting, chance, potency, target);
                Some((self.content[status].name.clone(), chance))
            }
            _ => None,
        };
        Forecast {
            lands,
            damage: harms()
                .map(|harm| (harm.least(), harm.most()))
                .reduce(|a, b| (a.0 + b.0, a.1 + b.1)),
            mean_damage: totals
                .iter()
                .map(|(&total, share)| f64::from(total) * share)
                .sum(),
            kills: totals.get(&health.current).copied().unwrap_or(0.0),
            also: effects.iter().filter_map(side_effect).collect(),
        }
    }
}

/// "lands 84% · 9–21 damage · kills 38%".
impl std::fmt::Display for Forecast {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "lands {}", self.lands)?;
        match self.damage {
            Some((least, most)) if least == most => write!(f, " · {most} damage")?,
            Some((least, most)) => write!(f, " · {least}–{most} damage")?,
            None => {}
        }
        if self.kills > 0.0 {
            const PRECISION: f64 = 1e6;
            write!(
                f,
                " · kills {}",
                Chance::of(
                    (self.kills * PRECISION).round().max(1.0) as i32,
                    PRECISION as i32
                )
            )?;
        }
        self.also
            .iter()
            .try_for_each(|(what, chance)| write!(f, " · {what} {chance}"))
    }
}
