//! Whether the bot takes a risk with the Source, and the count of the fights in which it does.

use super::danger::is_hard;
use crate::{
    content::{CastStyle, Id, SpellDef, Stat, Trait},
    engine::{
        Action, NORMAL_SPEED, Stamina, cast_fatigue,
        view::{Contact, Knowledge},
    },
    features::{
        awareness::view::{awareness_of, threats::threats},
        embrace::view::{
            embrace_odds, own_strain, risk_of_strain,
            risks::{mana_to_hand, would_channel},
        },
        examine::view::forecasts::{forecast_blow_of, supposed_health},
    },
};

/// What each strain in turn is taken to cost, as a share of the bot's life. The third is burnout.
const STRAIN_COSTS: [f64; 3] = [0.14, 0.45, 2.5];
/// A turn less of even the safest fight is worth this share of the harm that the turn would bring.
const LEAST_STAKE: f64 = 0.15;
/// A foe whose blow has not been measured is supposed to deal this much a turn, for each of its levels.
const SUPPOSED_HARM_PER_LEVEL: f64 = 0.7;
/// What a point of stamina is worth as a share of its life, and in a hard fight with too little left for a sure embrace.
const STAMINA: f64 = 0.002;
const SCARCE_STAMINA: f64 = 0.012;

/// Whether the bot takes an embrace that its stamina could fail, or a deep draw. Nothing else about it differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Gambles {
    /// When the fight is worth the risk.
    #[default]
    Wisely,
    /// It does without.
    Never,
    /// At every chance.
    Always,
}

impl Gambles {
    /// Whether it would try an embrace that could fail.
    pub(super) fn dares_embrace(self, knowledge: &Knowledge) -> bool {
        match self {
            Self::Never => false,
            Self::Always => true,
            Self::Wisely => embrace_odds(knowledge).is_ok_and(|odds| {
                let at_stake = || Peril::of(knowledge, 0.0).share_at_stake;
                !odds.of_burnout().is_possible()
                    || odds.of_holding().fraction() * at_stake()
                        > odds.of_burnout().fraction() * STRAIN_COSTS[2]
            }),
        }
    }

    /// How deeply to draw on a spell, given the harm that it would do in each style.
    pub(super) fn draw(
        self,
        knowledge: &Knowledge,
        spell: Id<SpellDef>,
        harm: impl Fn(CastStyle) -> f64,
    ) -> CastStyle {
        let best = |styles: &[CastStyle], worth: &dyn Fn(CastStyle) -> f64| {
            let rated = styles
                .iter()
                .map(|&it| (worth(it), it))
                .filter(|it| it.0 > 0.0);
            rated
                .reduce(|best, next| if next.0 > best.0 { next } else { best })
                .map_or(CastStyle::Plain, |it| it.1)
        };
        match self {
            Self::Never => CastStyle::Plain,
            Self::Always => best(&CastStyle::DRAWS[1..], &harm),
            Self::Wisely => {
                let plain = harm(CastStyle::Plain);
                let (peril, cost) = (
                    Peril::of(knowledge, plain),
                    STRAIN_COSTS[usize::from(own_strain(knowledge).0).min(2)],
                );
                let cast_saved =
                    peril.worth_of_a_turn(knowledge) + worth_of_stamina(knowledge, spell);
                best(&CastStyle::DRAWS[1..], &|style| {
                    (harm(style) / plain - 1.0) * cast_saved
                        - risk_of_strain(knowledge, style).fraction() * cost
                })
            }
        }
    }
}

fn worth_of_stamina(knowledge: &Knowledge, spell: Id<SpellDef>) -> f64 {
    let (rules, me) = (&knowledge.content.rules.source, &*knowledge.me);
    let points = |mana| {
        f64::from(cast_fatigue(rules, mana, me.stats[Stat::Capacity])) / f64::from(Stamina::POINT)
    };
    let is_last_pool = f64::from(me.stamina.percent()) - points(mana_to_hand(knowledge))
        < f64::from(rules.certain_from);
    points(knowledge.content[spell].level)
        * if is_last_pool && is_hard(knowledge) {
            SCARCE_STAMINA
        } else {
            STAMINA
        }
}

/// How a fight stands, by what the bot knows or supposes of its foes.
pub struct Peril {
    harm_each_turn: f64,
    /// The share of its present health that it can expect to lose before the fight is won.
    pub share_at_stake: f64,
}

impl Peril {
    /// For a bot that deals this much harm a turn, or that of its blow if that is more.
    pub fn of(knowledge: &Knowledge, own_harm: f64) -> Self {
        let (me, here) = (&*knowledge.me, knowledge.here());
        let blow = me.stats.blow.as_ref().map_or(0, |it| {
            it.dice.min() + it.dice.max() + 2 * me.stats[Stat::Damage]
        });
        let own_harm = own_harm.max(f64::from(blow) / 3.0).max(1.0);
        let (mut turns, mut lost, mut harm_each_turn) = (0.0, 0.0, 0.0);
        for foe in threats(knowledge).into_iter().filter_map(|it| it.foe) {
            let believed = knowledge.believed(foe);
            let by_level = SUPPOSED_HARM_PER_LEVEL * f64::from(believed.level + 1);
            let shoots = !(believed.powers.is_empty() && believed.spells.is_empty())
                || foe.holding.is_some();
            let harm = forecast_blow_of(knowledge, foe).map_or(by_level, |it| {
                if shoots {
                    it.mean_damage.max(by_level)
                } else {
                    it.mean_damage
                }
            });
            let harm = harm * f64::from(believed[Stat::Speed]) / f64::from(NORMAL_SPEED);
            turns += f64::from(supposed_health(foe, &believed)) / own_harm;
            let arrives_in = if shoots {
                0
            } else {
                here.steps_to(foe.cell) - 1
            };
            lost += harm * (turns - f64::from(arrives_in)).max(0.0);
            harm_each_turn += harm;
        }
        Self {
            harm_each_turn,
            share_at_stake: lost / f64::from(me.health.current.max(1)),
        }
    }

    /// A turn less of a fight matters as much as the fight does.
    fn worth_of_a_turn(&self, knowledge: &Knowledge) -> f64 {
        self.harm_each_turn / f64::from(knowledge.me.health.current.max(1))
            * (LEAST_STAKE + self.share_at_stake.min(3.0))
    }
}

/// A fight lasts from the first awake foe in view until none is left.
#[derive(Clone, Copy, Debug, Default)]
pub struct FightCount {
    pub fights: u32,
    /// The fights in which it chose a risk.
    pub gambles: u32,
    /// During a fight, whether it has yet.
    has_gambled: Option<bool>,
}

impl FightCount {
    pub(super) fn note(&mut self, knowledge: &Knowledge, chosen: Action) {
        let is_awake = |it: &Contact| {
            it.foe
                .is_some_and(|foe| !awareness_of(foe).is_asleep() && !foe.known.is(Trait::Inert))
                && knowledge.is_in_view(it)
        };
        if !knowledge.creatures.contacts().iter().any(is_awake) {
            self.has_gambled = None;
            return;
        }
        let is_gamble = chosen.casting().is_some_and(|it| it.2.is_deep())
            || (knowledge.me.holding.is_none()
                && would_channel(knowledge, chosen)
                && embrace_odds(knowledge).is_ok_and(|it| it.is_a_gamble()));
        self.fights += u32::from(self.has_gambled.is_none());
        self.gambles += u32::from(is_gamble && self.has_gambled != Some(true));
        self.has_gambled = Some(is_gamble || self.has_gambled == Some(true));
    }
}
