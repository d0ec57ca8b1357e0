//! How the bot fights, and when it gets away instead.

use crate::{
    content::{Ability, Effect, Hindrance, Shape, Stairs, Stat},
    grid::Cell,
    model::{Action, Awareness, NORMAL_SPEED, TURN_ENERGY},
    play::activity::{path, step_towards},
    view::{Attack, Contact, Knowledge, burnout_warning},
};

/// Below this percent of its health, it heals or runs.
const DANGER_BELOW: i32 = 40;
/// It runs for stairs only if they are within this many steps.
const BOLT_HOLE: usize = 12;
/// Something used up for good must be this many times better than the next best attack.
const THRIFT: f64 = 3.0;

/// Heals or escapes when a fight is going badly.
pub fn survive(knowledge: &Knowledge) -> Option<Action> {
    let (me, here) = (&knowledge.me, knowledge.here());
    let threats = knowledge.threats();
    let is_beset = threats.iter().any(|threat| here.steps_to(threat.cell) == 1);
    let is_suffering = me
        .statuses
        .ids()
        .any(|status| !knowledge.content[status].each_turn.is_empty());
    if !me.health.is_below(DANGER_BELOW) || (threats.is_empty() && !is_suffering) {
        return None;
    }
    let heal = || on_self(knowledge, |effect| matches!(effect, Effect::Heal(_)));
    let blink =
        || on_self(knowledge, |effect| matches!(effect, Effect::Blink { .. })).filter(|_| is_beset);
    let hasten = || {
        on_self(knowledge, |effect| match *effect {
            Effect::Inflict { status, .. } => {
                let quickens = knowledge.content[status]
                    .modifiers
                    .iter()
                    .any(|(stat, _)| stat == Stat::Speed);
                quickens && knowledge.content[status].helpful && !me.statuses.has(status)
            }
            _ => false,
        })
    };
    heal()
        .or_else(|| flee(knowledge, &threats))
        .or_else(hasten)
        .or_else(blink)
}

/// Makes for nearby stairs, if nothing that hunts it is faster.
fn flee(knowledge: &Knowledge, threats: &[Contact]) -> Option<Action> {
    let stairs = |cell| knowledge.terrain(cell).and_then(|terrain| terrain.stairs);
    threats.first()?;
    if let Some(way) = stairs(knowledge.here()) {
        return Some(if way == Stairs::Up {
            Action::Ascend
        } else {
            Action::Descend
        });
    }
    let speed = knowledge.me.stats[Stat::Speed];
    let is_outrun = |threat: &Contact| {
        threat
            .foe
            .map_or(NORMAL_SPEED, |foe| foe.stats[Stat::Speed])
            <= speed
    };
    let is_stairs = |cell| stairs(cell).is_some();
    let is_near = path(knowledge, is_stairs).is_some_and(|path| path.len() <= BOLT_HOLE);
    (is_near && threats.iter().all(is_outrun))
        .then(|| step_towards(knowledge, is_stairs))
        .flatten()
}

/// Uses an item, or else a spell that is ready, which has such an effect on its user.
fn on_self(knowledge: &Knowledge, is_wanted: impl Fn(&Effect) -> bool) -> Option<Action> {
    let suits = |ability: &Ability| {
        ability.shape == Shape::Caster && ability.effects.iter().any(&is_wanted)
    };
    let is_ready =
        |attack: &Attack| !matches!(attack, Attack::Cast(_)) || knowledge.me.holding.is_some();
    let mut means = arsenal(knowledge).into_iter().filter(is_ready);
    let found = means.find(|&attack| knowledge.ability(attack).is_some_and(suits));
    found.map(|attack| attack.at(knowledge.here(), knowledge.here()))
}

/// Everything that it could do now without risking burnout.
fn arsenal(knowledge: &Knowledge) -> Vec<Attack> {
    let me = &knowledge.me;
    let is_confused = me.stats.is(Hindrance::Confused);
    let can_channel = !is_confused && (me.holding.is_some() || knowledge.embrace_odds().is_ok());
    let is_safe =
        |&spell: &_| can_channel && burnout_warning(knowledge, Action::Cast(spell, None)).is_none();
    let spells = me
        .stats
        .spells
        .iter()
        .copied()
        .filter(is_safe)
        .map(Attack::Cast);
    let items = me.pack.iter().map(|(index, _)| Attack::Use(index));
    let is_usable = |attack: &Attack| {
        knowledge
            .ability(*attack)
            .is_some_and(|ability| !is_confused || ability.shape.range().is_none())
    };
    items
        .chain([Attack::Shoot])
        .chain(spells)
        .filter(is_usable)
        .chain([Attack::Melee])
        .collect()
}

/// The attack that does most, if any reaches.
pub fn attack(knowledge: &Knowledge, foes: &[Contact]) -> Option<Action> {
    let here = knowledge.here();
    let options = arsenal(knowledge)
        .into_iter()
        .flat_map(|attack| foes.iter().map(move |foe| (attack, foe.cell)));
    let scored = options.map(|(attack, aim)| (worth(knowledge, attack, aim), attack, aim));
    let best = scored
        .filter(|&(worth, ..)| worth > 0.0)
        .reduce(|best, next| if next.0 > best.0 { next } else { best });
    match best {
        Some((_, Attack::Cast(_), _)) if knowledge.me.holding.is_none() => Some(Action::Embrace),
        Some((_, attack, aim)) => Some(attack.at(here, aim)),
        None => regain_magic(knowledge),
    }
}

/// The damage to be expected from an attack, weighed against what it costs.
fn worth(knowledge: &Knowledge, attack: Attack, aim: Cell) -> f64 {
    let (me, here) = (&knowledge.me, knowledge.here());
    let area = match knowledge.ability(attack) {
        Some(ability) if ability.does_damage() => knowledge.footprint(ability.shape, aim).area,
        None if here.steps_to(aim) == 1 => vec![aim],
        _ => return 0.0,
    };
    if area.contains(&here) || !area.contains(&aim) {
        return 0.0;
    }
    let struck = knowledge
        .contacts()
        .into_iter()
        .filter(|contact| area.contains(&contact.cell));
    let damage =
        |contact: Contact| match contact.foe.and_then(|foe| knowledge.forecast(attack, foe)) {
            Some(forecast) => forecast.mean_damage + 3.0 * forecast.kills,
            None => 1.0,
        };
    let total: f64 = struck.map(damage).sum();
    match attack {
        Attack::Melee => total * f64::from(TURN_ENERGY) / f64::from(me.stats.blow_energy),
        Attack::Shoot => total,
        Attack::Cast(spell) => {
            let holds = knowledge
                .embrace_odds()
                .map_or(0.0, |odds| odds.of_holding().fraction());
            let readiness = if me.holding.is_some() {
                1.0
            } else {
                0.8 * holds
            };
            total * readiness / (1.0 + 0.1 * f64::from(knowledge.content[spell].level))
        }
        Attack::Use(index) => {
            let comes_back = me
                .pack
                .get(index)
                .is_some_and(|item| knowledge.content[item.kind].survives > 0);
            match comes_back || me.health.is_below(60) {
                true => total,
                false => (total - 15.0).max(0.0) / THRIFT,
            }
        }
    }
}

/// A channeler with nothing to cast drinks tea, or lets the dregs go so as to draw afresh.
fn regain_magic(knowledge: &Knowledge) -> Option<Action> {
    let reach = knowledge
        .reach()
        .filter(|reach| !reach.burnt_out && !reach.no_magic && reach.shield == 0)?;
    let is_tired = reach.stamina < knowledge.content.rules.source.certain_from;
    let tea = || on_self(knowledge, |effect| matches!(effect, Effect::Refresh(_)));
    (is_tired && knowledge.me.holding.is_none() && !knowledge.threats().is_empty())
        .then(tea)
        .flatten()
}

/// With nothing in reach: makes ready for whatever is coming, or goes to it.
pub fn close_in(knowledge: &Knowledge, foes: &[Contact]) -> Option<Action> {
    let nearest = foes.first()?;
    if knowledge.can_embrace_surely() && !knowledge.me.stats.spells.is_empty() {
        return Some(Action::Embrace);
    }
    let is_charging = nearest.foe.is_some_and(|foe| {
        let comes = foe.stats[Stat::Standoff] == 0 && foe.stats.powers.is_empty();
        comes
            && matches!(foe.awareness, Awareness::Hunting { .. })
            && knowledge.here().steps_to(foe.cell) == 2
    });
    if is_charging {
        Some(Action::Wait)
    } else {
        step_towards(knowledge, |cell| cell == nearest.cell)
    }
}
