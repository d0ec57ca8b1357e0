//! The odds of an attack, from the same functions that roll it, fed what the character knows.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Hindrance, WeaponUse, say, text},
    engine::{
        Chance, Fact, Potency, Stats, scaled,
        view::{Attack, Estimate, Foe, Knowledge, chance_past_hurdles},
    },
    features::{
        abilities::{mundane, spreading::chance_to_unweave, view::chance_to_make},
        awareness::{rousing::can_be_lulled, view::awareness_of},
        casting::spells,
        combat::{melee, wounds::Harm},
        embrace::{
            components::{BurntOut, Shielded},
            shields::shield_chance,
        },
        sneaking::pockets::chance_to_pick,
        statuses::rules::inflict_chance,
    },
};

/// Past this much work, which only a mod's huge dice call for, odds are rounded.
const MOST_PAIRS: usize = 200_000;
/// The health that an unmeasured monster is supposed to have, for each of its levels.
const SUPPOSED_HEALTH_PER_LEVEL: i32 = 5;

/// What one attack would do to one creature.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// The whole action, from any embrace to the hit.
    pub lands: Estimate,
    /// The least and most damage if it does.
    pub damage: Option<(i32, i32)>,
    pub is_damage_sure: bool,
    /// These two count the chance of not landing.
    pub mean_damage: f64,
    pub kills: f64,
    is_kill_sure: bool,
    /// Each thing that it may do besides, with the whole action's chance of that.
    pub also: Vec<(String, Estimate)>,
}

impl Forecast {
    /// Takes each side effect with its chance once the attack has landed.
    fn with(mut self, side_effects: impl Iterator<Item = (String, Estimate)>) -> Self {
        let lands = self.lands;
        let in_all = |it: Estimate| Estimate {
            chance: lands.chance.and(it.chance),
            is_sure: it.is_sure && (lands.is_sure || !it.chance.is_possible()),
        };
        self.also = side_effects.map(|(name, it)| (name, in_all(it))).collect();
        self
    }
}

/// An attack on its way.
struct Onset {
    lands: Chance,
    /// Nothing about the target could change `lands`.
    is_unavoidable: bool,
    effects: Vec<(Effect, Potency)>,
}

/// The health that a foe is known to have left, or else a guess from its bar and its level.
pub fn supposed_health(foe: Foe, believed: &Stats) -> i32 {
    let guess =
        (foe.health_fraction() * (SUPPOSED_HEALTH_PER_LEVEL * believed.level) as f32).ceil() as i32;
    foe.measured_health().map_or(guess, |it| it.current)
}

/// The player's attack on a foe, supposing that it reaches.
pub fn forecast(knowledge: &Knowledge, attack: Attack, foe: Foe) -> Option<Forecast> {
    let (target, asleep) = (knowledge.believed(foe), awareness_of(foe).is_asleep());
    let mut onset = match attack {
        Attack::Melee => blow(knowledge, knowledge.me.stats, &target, asleep)?,
        _ => flight(knowledge, attack, &target, asleep)?,
    };
    onset.lands = chance_to_make(knowledge, attack)
        .unwrap_or(Chance::NEVER)
        .and(onset.lands);
    if let Attack::Talent(_) = attack
        && chance_past_hurdles(knowledge, attack.at(knowledge.here(), foe.cell)).is_err()
    {
        onset.lands = Chance::NEVER;
    }
    let (known, is_measured) = (foe.known, foe.known.knows(Fact::Toughness));

    let mut forecast = outcome(&onset, &target, supposed_health(foe, &target));
    forecast.lands.is_sure = is_measured || onset.is_unavoidable || !onset.lands.is_possible();
    let mut elements = onset
        .effects
        .iter()
        .filter_map(|(effect, _)| effect.element());
    forecast.is_damage_sure =
        elements.all(|it| known.knows_element(it) && (is_measured || !it.is_physical()));
    forecast.is_kill_sure = is_measured && forecast.is_damage_sure;
    let rules = &knowledge.content.rules.casting;
    let side_effect = |&(effect, potency): &(Effect, Potency)| {
        let (name, chance, is_known, is_immune) = match effect {
            Effect::Inflict { status, chance, .. } => (
                &*knowledge.content[status].name,
                chance,
                known.knows_status(status),
                target.immune.contains(&status),
            ),
            Effect::Lull { chance } => {
                let is_known = known.knows(Fact::Sleep);
                (
                    text!(knowledge, "examine.asleep"),
                    chance,
                    is_known,
                    is_known && !can_be_lulled(known.kind),
                )
            }
            Effect::PickPocket => {
                let chance = chance_to_pick(
                    &knowledge.content.rules.sneaking,
                    knowledge.me.stats,
                    &target,
                );
                return Some((
                    text!(knowledge, "examine.picks_its_pocket").into(),
                    Estimate {
                        chance,
                        is_sure: known.knows_nature(),
                    },
                ));
            }
            Effect::Shield { chance } => {
                let chance = shield_chance(
                    &knowledge.content.rules,
                    chance,
                    potency,
                    &target,
                    foe.holding.is_some(),
                );
                let is_channeler = foe.holding.is_some()
                    || foe.get::<Shielded>().is_some()
                    || !target.spells.is_empty();
                let is_sure =
                    known.knows_nature() && is_channeler && foe.get::<BurntOut>().is_none();
                return Some((
                    text!(knowledge, "examine.shielded").into(),
                    Estimate { chance, is_sure },
                ));
            }
            _ => return None,
        };
        let chance = if is_immune {
            Chance::NEVER
        } else {
            inflict_chance(rules, chance, potency, &target)
        };
        Some((
            name.to_owned(),
            Estimate {
                chance,
                is_sure: is_immune || (is_known && known.knows_nature()),
            },
        ))
    };
    Some(forecast.with(onset.effects.iter().filter_map(side_effect)))
}

/// A foe's blow against the player, if it has one and that has been measured.
pub fn forecast_blow_of(knowledge: &Knowledge, foe: Foe) -> Option<Forecast> {
    let me = knowledge.me.stats;
    let onset = blow(knowledge, &knowledge.believed(foe), me, false)?;
    let side_effect = |&(effect, potency): &(Effect, Potency)| match effect {
        Effect::Inflict { status, chance, .. } if !me.immune.contains(&status) => {
            let chance = inflict_chance(&knowledge.content.rules.casting, chance, potency, me);
            Some((
                knowledge.content[status].name.clone(),
                Estimate {
                    chance,
                    is_sure: foe.known.knows_nature(),
                },
            ))
        }
        _ => None,
    };
    Some(
        outcome(&onset, me, knowledge.me.health.current)
            .with(onset.effects.iter().filter_map(side_effect)),
    )
}

fn flight(knowledge: &Knowledge, attack: Attack, target: &Stats, asleep: bool) -> Option<Onset> {
    let (content, stats, ability) = (
        &*knowledge.content,
        knowledge.me.stats,
        knowledge.ability(attack)?,
    );
    let ability = scaled(
        ability,
        stats,
        *knowledge.me.health,
        Some(*knowledge.me.stamina),
    );
    let rules = &content.rules;
    let potency = match attack {
        Attack::Cast(spell, style) => spells::styled_potency(content, spell, stats, style),
        Attack::Stored => spells::potency(
            &rules.casting,
            &content[knowledge.me.library.stored?],
            stats,
        ),
        Attack::Talent(talent) => mundane::talent_potency(&rules.growth, &content[talent], stats),
        _ => mundane::potency(&rules.growth, stats),
    };
    let is_unavoidable = asleep || !ability.can_miss() || target.is(Hindrance::Paralysed);
    let accuracy = ability
        .uses
        .map_or(potency.accuracy, |it| melee::weapon_accuracy(it, stats));
    let of_weapon = ability
        .uses
        .into_iter()
        .flat_map(|it| melee::weapon_effects(rules, it, stats, asleep));
    Some(Onset {
        lands: chance_to_unweave(potency, target)
            .opposite()
            .and(melee::hit_chance(rules, accuracy, target, is_unavoidable)),
        is_unavoidable,
        effects: of_weapon
            .chain(ability.effects.iter().map(|&effect| (effect, potency)))
            .collect(),
    })
}

fn blow(knowledge: &Knowledge, attacker: &Stats, target: &Stats, asleep: bool) -> Option<Onset> {
    let (rules, blow) = (&knowledge.content.rules, attacker.blow.as_ref()?);
    let effects = melee::weapon_effects(rules, WeaponUse::Blow(100), attacker, asleep);
    Some(Onset {
        lands: melee::blow_chance(rules, blow, attacker, target, asleep),
        is_unavoidable: asleep || blow.never_misses || target.is(Hindrance::Paralysed),
        effects,
    })
}

fn outcome(onset: &Onset, target: &Stats, health: i32) -> Forecast {
    let harms = || {
        onset
            .effects
            .iter()
            .filter_map(|&(effect, potency)| Harm::of(effect, potency, target))
    };
    // Totals stop at the target's health, which keeps the table small.
    let mut totals = vec![(0, onset.lands.fraction())];
    for harm in harms() {
        let mut amounts = harm.distribution();
        if amounts.len() * totals.len() > MOST_PAIRS {
            (amounts, totals) = (coarsened(amounts, health), coarsened(totals, health));
        }
        totals = summed(&totals, &amounts, health);
    }
    Forecast {
        lands: Estimate {
            chance: onset.lands,
            is_sure: true,
        },
        damage: harms()
            .map(|harm| (harm.least(), harm.most()))
            .reduce(|a, b| (a.0 + b.0, a.1 + b.1)),
        is_damage_sure: true,
        mean_damage: totals
            .iter()
            .map(|&(total, share)| f64::from(total) * share)
            .sum(),
        kills: totals
            .last()
            .filter(|it| it.0 == health)
            .map_or(0.0, |it| it.1),
        is_kill_sure: true,
        also: Vec::new(),
    }
}

/// The share of each sum of a total and an amount, up to `most`, in order.
fn summed(totals: &[(i32, f64)], amounts: &[(i32, f64)], most: i32) -> Vec<(i32, f64)> {
    let largest = |shares: &[(i32, f64)]| shares.iter().map(|it| it.0).max().unwrap_or(0);
    let most = (largest(totals) + largest(amounts)).min(most).max(0);
    let mut sums = vec![0.0; most as usize + 1];
    for &(amount, share) in amounts {
        for &(total, reached) in totals {
            sums[(total + amount).clamp(0, most) as usize] += reached * share;
        }
    }
    (0..).zip(sums).filter(|&(_, share)| share > 0.0).collect()
}

/// The same odds, with each amount rounded to a 200th of `health`.
fn coarsened(amounts: Vec<(i32, f64)>, health: i32) -> Vec<(i32, f64)> {
    let (grain, mut coarse) = (1 + health / 200, BTreeMap::new());
    for (amount, share) in amounts {
        let rounded = if amount >= health {
            health
        } else {
            ((amount + grain / 2) / grain * grain).min(health - 1)
        };
        *coarse.entry(rounded).or_insert(0.0) += share;
    }
    coarse.into_iter().collect()
}

impl Forecast {
    /// "to hit 84% · 9–21 damage · kills 38%", with a question mark on whatever is not known.
    pub fn in_words(&self, content: &Content) -> String {
        let mut facts = vec![say!(content, "examine.to_hit", chance = self.lands)];
        facts.extend(self.damage.map(|(least, most)| {
            let amount = if least == most {
                most.to_string()
            } else {
                format!("{least}–{most}")
            };
            say!(content, "examine.damage", amount) + if self.is_damage_sure { "" } else { "?" }
        }));
        if self.is_kill_sure && self.kills > 0.0 {
            const PRECISION: f64 = 1e6;
            let chance = Chance::of(
                (self.kills * PRECISION).round().max(1.0) as i32,
                PRECISION as i32,
            );
            facts.push(say!(content, "examine.kills_chance", chance));
        }
        facts.extend(
            self.also
                .iter()
                .map(|(what, chance)| format!("{what} {chance}")),
        );
        facts.join(" · ")
    }
}
