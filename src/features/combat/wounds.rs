//! Damage, healing and death.

use bevy::prelude::*;
use rand::RngExt;

use crate::{
    content::{Content, Dice, Effect, Element, HealingRules, Hindrance, Sex, Stat},
    engine::*,
};

/// Health mends in thousandths of a point.
const POINT: i32 = 1_000;

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Upkeep, When::round_ends(), regain_health)
        .add_rule(
            Stage::Effects,
            on_effect!(
                Effect::Damage { .. } | Effect::Heal(_) | Effect::Leech(_) | Effect::Torment { .. }
            ),
            apply_damage_and_healing,
        );
}

/// One damaging effect against one target: the arithmetic behind both the roll and its preview.
#[derive(Clone, Copy)]
pub struct Harm {
    dice: Dice,
    percent: i32,
    /// Armour takes off anything from nothing to this.
    armour: i32,
    /// The percent that resistance lets through.
    taken: i32,
}

impl Harm {
    /// `None` for an effect that does no damage.
    pub fn of(effect: Effect, potency: Potency, target: &Stats) -> Option<Self> {
        let Effect::Damage {
            dice,
            element,
            growth,
        } = effect
        else {
            return None;
        };
        Some(Self {
            dice: dice.grown(growth, potency.power).plus(potency.bonus),
            percent: potency.percent,
            armour: if element.is_physical() {
                target[Stat::Armour].max(0)
            } else {
                0
            },
            taken: vulnerability(target, element),
        })
    }

    fn amount(self, rolled: i32, soaked: i32) -> i32 {
        let dealt = rolled.max(1) * self.percent / 100;
        (dealt - soaked).max(0) * self.taken / 100
    }

    fn roll(self, rng: &mut Generator) -> i32 {
        self.amount(self.dice.roll(rng), rng.random_range(0..=self.armour))
    }

    pub fn least(self) -> i32 {
        self.amount(self.dice.min(), self.armour)
    }

    pub fn most(self) -> i32 {
        self.amount(self.dice.max(), 0)
    }

    /// Every amount, with its probability. Amounts may repeat, and armour past 100 is sampled.
    pub fn distribution(self) -> Vec<(i32, f64)> {
        let soaks = (0..=self.armour).step_by(1 + (self.armour - 1).max(0) as usize / 100);
        let (rolls, count) = (self.dice.distribution(), soaks.clone().count());
        let mut amounts = Vec::with_capacity(rolls.size_hint().0 * count);
        for (rolled, share) in rolls {
            let each = share / count as f64;
            amounts.extend(soaks.clone().map(|it| (self.amount(rolled, it), each)));
        }
        amounts
    }
}

/// The percent of an element's damage that gets through.
fn vulnerability(target: &Stats, element: Element) -> i32 {
    match target.is(Hindrance::Deathless) {
        true => 0,
        false => target.takes(element),
    }
}

/// The percent of health that a healer can bring a patient to.
pub fn healing_limit(rules: &HealingRules, healer: Option<Sex>, patient: Option<Sex>) -> i32 {
    if healer.is_some() && healer == patient {
        rules.same_sex_limit
    } else {
        100
    }
}

/// A weave heals the more for its power.
pub fn healing(rules: &HealingRules, dice: Dice, potency: Potency) -> Dice {
    dice.plus(
        potency
            .weaver
            .map_or(0, |_| potency.power / rules.power_per_point),
    )
}

fn apply_damage_and_healing(
    mut commands: Commands,
    content: Res<Content>,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut rng: ResMut<PlayRng>,
    mut run: ResMut<Run>,
    mut occupancy: ResMut<Occupancy>,
    mut creatures: Query<(&mut Health, &Stats, &Position, Has<Player>)>,
    monsters: Query<(&Monster, Option<&Identity>)>,
    origins: Query<Option<&Spawned>, Without<Ally>>,
) {
    for &Impact {
        target,
        effect,
        potency,
        cause,
        ..
    } in impacts.read()
    {
        let (target, effect) = match (effect, cause.creature()) {
            (Effect::Leech(dice), Some(user)) => (user, Effect::Heal(dice)),
            _ => (target, effect),
        };
        let Ok((mut health, stats, at, is_player)) = creatures.get_mut(target) else {
            continue;
        };
        if health.current <= 0 {
            continue;
        }
        if let Effect::Heal(dice) = effect {
            let rules = &content.rules.healing;
            let room =
                health.share(healing_limit(rules, potency.weaver, stats.sex)) - health.current;
            let amount = healing(rules, dice, potency)
                .roll(&mut rng.0)
                .min(room)
                .max(0);
            health.current += amount;
            events.write(EventKind::Healed(amount).of(target));
        }
        let amount = match (effect, Harm::of(effect, potency, stats)) {
            (_, Some(harm)) => harm.roll(&mut rng.0),
            (Effect::Torment { percent, element }, _) if vulnerability(stats, element) > 0 => {
                (health.current * percent / 100).min(health.current - 1)
            }
            _ => continue,
        };
        health.current = (health.current - amount).max(0);
        events.write(EventKind::Hurt(Wound { amount, cause }).of(target));
        if health.current == 0 {
            commands.entity(target).insert(Dead);
            events.write(EventKind::Died.of(target));
            if is_player {
                run.outcome = run
                    .mode
                    .is_mortal()
                    .then(|| Outcome::Died(killer(cause, &monsters)));
            } else {
                occupancy.0.set(at.0, None);
                // What can be made without end must not fill a bounty.
                let counts =
                    |origin| !matches!(origin, Some(&Spawned::Bred | &Spawned::Summoned { .. }));
                run.kills += u32::from(origins.get(target).is_ok_and(counts));
            }
        }
    }
}

pub fn killer(cause: Cause, monsters: &Query<(&Monster, Option<&Identity>)>) -> Killer {
    match (
        cause,
        cause
            .creature()
            .and_then(|creature| monsters.get(creature).ok()),
    ) {
        (Cause::Status(status), _) => Killer::Status(status),
        (Cause::Cloud(cloud), _) => Killer::Cloud(cloud),
        (Cause::Terrain(terrain), _) => Killer::Terrain(terrain),
        (Cause::Remains(kind), _) => Killer::Monster(kind),
        (_, Some((_, Some(identity)))) => identity.as_killer.clone(),
        (_, Some((monster, None))) => Killer::Monster(monster.0),
        (_, None) => Killer::Own,
    }
}

/// A dreamer does not mend, since the waking floor stands still meanwhile.
fn regain_health(
    content: Res<Content>,
    mut creatures: Query<(&mut Health, &Stats), Without<Dreaming>>,
) {
    for (mut health, stats) in &mut creatures {
        if !health.is_full() {
            mend_for(&content, &mut health, stats, 1);
        }
    }
}

/// The healing that time brings.
pub fn mend_for(content: &Content, health: &mut Health, stats: &Stats, rounds: i32) {
    let (turns, point) = (
        i64::from(content.rules.combat.turns_to_heal),
        i64::from(POINT),
    );
    let rate = i64::from(stats[Stat::Regeneration].clamp(0, 1_000));
    let mended = i64::from(health.mending)
        + i64::from(health.max) * point * rate / (100 * turns) * i64::from(rounds);
    health.current = (i64::from(health.current) + mended / point).min(health.max.into()) as i32;
    health.mending = (mended % point) as i32;
}
