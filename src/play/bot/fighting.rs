//! How the bot fights, and when it gets away instead.

use super::{
    books::fortifies,
    danger::{DANGER_BELOW, is_hard},
    gambling::Gambles,
    gear::twice_damage,
    ground::{attacks_by_hand, harm_by_ground},
    knacks,
    supplies::{arsenal, on_self, spells_in_hand},
    weaves::Tricks,
};
use crate::{
    content::{Ability, CastStyle, Effect, Id, SpellDef, Stairs, Stat, Trait, WeaponUse},
    engine::{
        Action, NORMAL_SPEED, Potency, TURN_ENERGY,
        view::{Attack, Contact, Foe, Knowledge, chance_past_hurdles},
    },
    features::{
        abilities::view::talents_and_devices,
        awareness::{
            components::Awareness,
            view::{awareness_of, threats::threats},
        },
        combat::wounds::Harm,
        dungeon::seal::is_last_floor,
        embrace::view::{can_embrace_surely, embrace_odds, source_reach},
        examine::view::forecasts::{forecast, supposed_health},
        oaths::view::oaths_allow,
        packs::view::leadership,
        terrain::view::risk::danger_at,
    },
    grid::{Cell, path_to_nearest},
    play::paths::{path, step_towards},
};

/// It runs for stairs only if they are within this many steps.
const BOLT_HOLE: usize = 12;
/// Something used up for good must be this many times better than the next best attack.
const THRIFT: f64 = 3.0;

/// In danger it attacks only with this chance of a kill.
const LIKELY_TO_KILL: f64 = 0.7;

/// Takes a form, a hard skin or a burst of speed for a hard fight that is nearly upon it.
pub fn brace(knowledge: &Knowledge) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    (is_hard(knowledge)
        && threats(knowledge)
            .iter()
            .any(|it| knowledge.here().steps_to(it.cell) <= 3))
    .then_some(())?;
    let has_form = me
        .statuses
        .ids()
        .any(|status| content[status].form.is_some());
    on_self(knowledge, |effect| {
        let is_new = matches!(*effect, Effect::Inflict { status, .. } if !(me.statuses.has(status) || has_form && content[status].form.is_some()));
        is_new && fortifies(knowledge, effect)
    })
}

/// Heals or escapes when a fight is going badly. It has just `lost` so much health.
pub fn survive(knowledge: &Knowledge, lost: i32) -> Option<Action> {
    let (me, here) = (&knowledge.me, knowledge.here());
    let is_in_danger = me.health.is_below(DANGER_BELOW) || 2 * me.health.current <= 3 * lost;
    let threats = is_in_danger.then(|| threats(knowledge))?;
    let is_beset = threats.iter().any(|threat| here.steps_to(threat.cell) == 1);
    let is_suffering = me
        .statuses
        .ids()
        .any(|status| !knowledge.content[status].each_turn.is_empty());
    let is_dire = me.health.is_below(DANGER_BELOW / 2) || me.health.current <= lost;
    if threats.is_empty() && !is_suffering {
        return None;
    }
    let heals = |least| {
        on_self(
            knowledge,
            |effect| matches!(effect, Effect::Heal(dice) if dice.max() >= least),
        )
    };
    let heal = || {
        [3, 5, 8]
            .into_iter()
            .find_map(|share| heals(me.health.max / share))
    };
    let blink =
        || on_self(knowledge, |effect| matches!(effect, Effect::Blink { .. })).filter(|_| is_beset);
    let hasten = || {
        on_self(knowledge, |effect| match *effect {
            Effect::Inflict { status, .. } => {
                let quickens = knowledge.content[status]
                    .modifiers
                    .iter()
                    .any(|(stat, amount)| stat == Stat::Speed && amount > 0);
                quickens && knowledge.content[status].helpful && !me.statuses.has(status)
            }
            _ => false,
        })
    };
    let teleport =
        || on_self(knowledge, |effect| *effect == Effect::Teleport).filter(|_| !threats.is_empty());
    let escape = || is_dire.then(teleport).flatten();
    escape()
        .or_else(heal)
        .or_else(|| flee(knowledge, &threats))
        .or_else(teleport)
        .or_else(|| {
            on_self(knowledge, |effect| *effect == Effect::LoseHunters)
                .filter(|_| !is_beset && !threats.is_empty())
        })
        .or_else(hasten)
        .or_else(blink)
        .or_else(|| heals(0).filter(|_| !is_beset))
}

/// Makes for nearby stairs, if nothing that hunts it is faster.
fn flee(knowledge: &Knowledge, threats: &[Contact]) -> Option<Action> {
    // The seal is no way out, and an oath may bar the way up.
    let leads_out = |way: &Stairs| match way {
        Stairs::Up => oaths_allow(knowledge, Action::Ascend),
        Stairs::Down => !is_last_floor(&knowledge.content, &knowledge.run),
    };
    let stairs = |cell| {
        knowledge
            .floor
            .terrain(cell)
            .and_then(|terrain| terrain.stairs)
            .filter(leads_out)
    };
    threats.first()?;
    if knowledge.me.dreaming.is_some() {
        return Some(Action::Wake);
    }
    // Whatever is beside it would only follow.
    let stays_behind = |it: &Contact| {
        knowledge.here().steps_to(it.cell) > 1
            || it.foe.is_some_and(|foe| knowledge.content.is_boss(foe.id))
    };
    if let Some(way) = stairs(knowledge.here()).filter(|_| threats.iter().any(stays_behind)) {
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
            .map_or(NORMAL_SPEED, |foe| knowledge.believed(foe)[Stat::Speed])
            <= speed
    };
    let is_stairs = |cell| stairs(cell).is_some();
    let is_free = threats.iter().all(stays_behind);
    let is_near = is_free && path(knowledge, is_stairs).is_some_and(|path| path.len() <= BOLT_HOLE);
    (is_near && threats.iter().all(is_outrun))
        .then(|| step_towards(knowledge, is_stairs))
        .flatten()
}

/// The attack that does most, if any reaches, or something better than a wound.
pub fn attack(
    knowledge: &Knowledge,
    foes: &[Contact],
    gambles: Gambles,
    tricks: Option<&mut Tricks>,
) -> Option<Action> {
    let (here, is_holding) = (knowledge.here(), knowledge.me.holding.is_some());
    let is_a_gamble = !is_holding && embrace_odds(knowledge).is_ok_and(|it| it.is_a_gamble());
    if let Some(tea) = (is_a_gamble && is_hard(knowledge))
        .then(|| regain_magic(knowledge))
        .flatten()
    {
        return Some(tea);
    }
    let options = arsenal(knowledge, is_a_gamble && gambles.dares_embrace(knowledge))
        .into_iter()
        .flat_map(|attack| foes.iter().map(move |foe| (attack, foe.cell)));
    let everyone = knowledge.creatures.everyone();
    let scored =
        options.map(|(attack, aim)| (worth(knowledge, &everyone, attack, aim), attack, aim));
    let best = scored
        .filter(|&(worth, ..)| worth > 0.0)
        .reduce(|best, next| if next.0 > best.0 { next } else { best });
    let by_hand = attacks_by_hand(knowledge, &everyone)
        .into_iter()
        .find(|it| best.is_none_or(|best| it.0 > best.0));
    match best {
        _ if let Some((_, action)) = by_hand => Some(action),
        _ if let Some(trick) =
            tricks.and_then(|it| it.in_a_fight(knowledge, foes, best.map_or(0.0, |it| it.0))) =>
        {
            Some(trick)
        }
        Some((_, Attack::Cast(..), _)) if !is_holding => Some(Action::Embrace),
        Some((_, Attack::Cast(spell, _), aim)) => {
            let harm = |style| {
                worth(knowledge, &everyone, Attack::Cast(spell, style), aim)
                    * thrift(knowledge, spell)
            };
            let style = gambles.draw(knowledge, spell, harm);
            // A risk is the same for any spell, so it is taken on the one that it does most for.
            let strongest = style
                .is_deep()
                .then(|| strongest_cast(knowledge, &everyone, foes, style))
                .flatten();
            let (attack, aim) = strongest.unwrap_or((Attack::Cast(spell, style), aim));
            Some(attack.at(here, aim))
        }
        Some((_, attack, aim)) => Some(attack.at(here, aim)),
        None => regain_magic(knowledge),
    }
}

fn strongest_cast(
    knowledge: &Knowledge,
    everyone: &[Contact],
    foes: &[Contact],
    style: CastStyle,
) -> Option<(Attack, Cell)> {
    let options = spells_in_hand(knowledge, Ability::does_damage)
        .flat_map(|spell| foes.iter().map(move |foe| (spell, foe.cell)));
    let scored = options.map(|(spell, aim)| {
        (
            worth(knowledge, everyone, Attack::Cast(spell, style), aim)
                * thrift(knowledge, spell).sqrt(),
            spell,
            aim,
        )
    });
    scored
        .filter(|it| it.0 > 0.0)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, spell, aim)| (Attack::Cast(spell, style), aim))
}

/// With one foe left, a spell that is likely to end it is better than a salve.
pub fn finish_off(knowledge: &Knowledge, gambles: Gambles) -> Option<Action> {
    (knowledge.me.holding.is_some() && knowledge.me.health.is_below(DANGER_BELOW)).then_some(())?;
    let threats = threats(knowledge);
    let [Contact { foe: Some(foe), .. }] = threats[..] else {
        return None;
    };
    let action = attack(knowledge, &threats, gambles, None)?;
    (forecast(knowledge, Attack::of(action)?, foe)?.kills >= LIKELY_TO_KILL).then_some(action)
}

/// What the poison or fire that an attack leaves on a foe would add in the next few turns.
fn lingering_harm(knowledge: &Knowledge, attack: Attack, foe: Foe) -> f64 {
    let effects = knowledge
        .ability(attack)
        .into_iter()
        .flat_map(|it| &it.effects);
    let harm = |effect: &Effect| {
        let &Effect::Inflict {
            status,
            turns,
            chance,
        } = effect
        else {
            return None;
        };
        let (each_turn, believed) = (&knowledge.content[status].each_turn, || {
            knowledge.believed(foe)
        });
        (!each_turn.is_empty()
            && !foe.statuses.has(status)
            && !believed().immune.contains(&status))
        .then_some(())?;
        let twice: i32 = each_turn
            .iter()
            .filter_map(|&it| Harm::of(it, Potency::PLAIN, &believed()))
            .map(|it| it.least() + it.most())
            .sum();
        Some(f64::from(twice * turns.min().min(4) * chance.min(100)) / 200.0)
    };
    effects.filter_map(harm).sum()
}

/// What a spell's harm is divided by, for the mana that it takes.
fn thrift(knowledge: &Knowledge, spell: Id<SpellDef>) -> f64 {
    1.0 + 0.1 * f64::from(knowledge.content[spell].level)
}

/// The damage to be expected from an attack, weighed against what it costs.
fn worth(knowledge: &Knowledge, everyone: &[Contact], attack: Attack, aim: Cell) -> f64 {
    let (me, here) = (&knowledge.me, knowledge.here());
    let (area, by_ground) = match knowledge.ability(attack) {
        Some(ability) if ability.does_damage() => {
            let footprint = knowledge.footprint_among(everyone, ability.shape, aim);
            if !footprint.area.contains(&aim)
                || (matches!(attack, Attack::Talent(_))
                    && chance_past_hurdles(knowledge, attack.at(here, aim)).is_err())
            {
                return 0.0;
            }
            let Some(by_ground) = harm_by_ground(knowledge, everyone, ability, &footprint) else {
                return 0.0;
            };
            (footprint.area, by_ground)
        }
        None if here.steps_to(aim) == 1 => (vec![aim], 0.0),
        _ => return 0.0,
    };
    let inside = everyone
        .iter()
        .copied()
        .filter(|it| area.contains(&it.cell));
    let is_companion = |it: Contact| it.is_friend() && !it.foe.is_some_and(Foe::is_resident);
    let spares_friends = knowledge
        .ability(attack)
        .is_some_and(|it| !it.affects.includes(true));
    if (!spares_friends && (area.contains(&here) || inside.clone().any(is_companion)))
        || !area.contains(&aim)
    {
        return 0.0;
    }
    let struck = inside.filter(|it| !it.is_friend());
    let damage = |contact: Contact| match contact
        .foe
        .and_then(|foe| Some((foe, forecast(knowledge, attack, foe)?)))
    {
        // The summoned go with their summoner, so they are the lesser target.
        Some((foe, forecast)) if foe.is_spawned && !foe.known.is(Trait::Breeds) => {
            forecast.mean_damage / 2.0
        }
        Some((foe, forecast)) => {
            let outlives_it =
                f64::from(supposed_health(foe, &knowledge.believed(foe))) - forecast.mean_damage;
            let lingers = lingering_harm(knowledge, attack, foe).min(outlives_it.max(0.0))
                * (forecast.lands.chance.fraction() - forecast.kills);
            // Its death would scatter the rest.
            let weight = if leadership(knowledge, foe).is_some() {
                1.3
            } else {
                1.0
            };
            weight * (forecast.mean_damage + 3.0 * forecast.kills + lingers)
        }
        None => blind_worth(knowledge, attack),
    };
    let weakens_the_seal = |spell: Id<SpellDef>| {
        knowledge.content[spell]
            .ability
            .on_user
            .contains(&Effect::WeakenSeal)
    };
    let total = by_ground + struck.map(damage).sum::<f64>();
    match attack {
        Attack::Melee => total * f64::from(TURN_ENERGY) / f64::from(me.stats.blow_energy),
        Attack::Shoot | Attack::Stored => total,
        Attack::Talent(talent) => {
            let talent = &knowledge.content[talent];
            let energy = match talent.ability.uses {
                Some(WeaponUse::Blow(_)) => me.stats.blow_energy,
                _ => TURN_ENERGY,
            };
            // What it does besides is worth most when there is most to fear.
            let besides = if talent.ability.uses.is_some()
                && !talent.ability.effects.is_empty()
                && is_hard(knowledge)
            {
                1.5
            } else {
                1.0
            };
            total * besides * knacks::thrift(knowledge, talent) * f64::from(TURN_ENERGY)
                / f64::from(energy)
        }
        Attack::Cast(spell, _)
            if weakens_the_seal(spell) && !(is_hard(knowledge) && me.health.is_below(60)) =>
        {
            0.0
        }
        Attack::Cast(spell, _) => {
            // The forecast counts the chance of the embrace, but not its turn.
            let readiness = if me.holding.is_some() { 1.0 } else { 0.8 };
            total * readiness / thrift(knowledge, spell)
        }
        Attack::Use(index) => {
            let comes_back = me
                .pack
                .get(index)
                .is_some_and(|item| knowledge.content[item.kind].survives > 0)
                || talents_and_devices(knowledge).contains(&attack);
            match comes_back || me.health.is_below(60) {
                true => total,
                false => (total - 15.0).max(0.0) / THRIFT,
            }
        }
    }
}

/// What an attack is worth against something that is only a mark: its own dice, roughly.
fn blind_worth(knowledge: &Knowledge, attack: Attack) -> f64 {
    let stats = knowledge.me.stats;
    let twice_mean = match knowledge.ability(attack) {
        Some(ability) => twice_damage(&ability.effects),
        None => stats
            .blow
            .as_ref()
            .map_or(0, |blow| {
                blow.dice.min() + blow.dice.max() + 2 * stats[Stat::Damage]
            })
            .max(1),
    };
    f64::from(twice_mean) / 4.0
}

/// Steps out of a cloud or a hazard, to the nearest ground that is clear.
pub fn get_clear(knowledge: &Knowledge) -> Option<Action> {
    let here = knowledge.here();
    let is_clear = |cell| knowledge.floor.is_passable(cell) && danger_at(knowledge, cell).is_none();
    (!is_clear(here)).then_some(())?;
    let wade = || {
        (!knowledge.floor.is_passable(here)).then_some(())?;
        let is_open =
            |cell| is_clear(cell) || knowledge.floor.terrain(cell).is_some_and(|it| !it.solid);
        let way_out = path_to_nearest(knowledge.floor.map.area(), here, is_open, is_clear)?;
        here.direction_to(*way_out.first()?).map(Action::Move)
    };
    step_towards(knowledge, is_clear).or_else(wade)
}

/// A channeler with nothing to cast drinks tea.
fn regain_magic(knowledge: &Knowledge) -> Option<Action> {
    let reach = source_reach(knowledge)
        .filter(|reach| !reach.burnt_out && !reach.no_magic && reach.shield == 0)?;
    let is_tired = reach.stamina < knowledge.content.rules.source.certain_from;
    let tea = || on_self(knowledge, |effect| matches!(effect, Effect::Refresh(_)));
    (is_tired && knowledge.me.holding.is_none() && !threats(knowledge).is_empty())
        .then(tea)
        .flatten()
}

/// With nothing in reach: makes ready for whatever is coming, or goes to it.
pub fn close_in(knowledge: &Knowledge, foes: &[Contact], gambles: Gambles) -> Option<Action> {
    let nearest = foes.first()?;
    let is_worth_a_try = || {
        knowledge.me.holding.is_none()
            && embrace_odds(knowledge).is_ok_and(|it| it.is_a_gamble())
            && gambles.dares_embrace(knowledge)
    };
    if (can_embrace_surely(knowledge) || is_worth_a_try()) && !knowledge.me.stats.spells.is_empty()
    {
        return Some(Action::Embrace);
    }
    if let Some(ward) = super::duels::lay_ward(knowledge) {
        return Some(ward);
    }
    let has_a_ward = knowledge
        .floor
        .wards()
        .any(|(cell, ward)| ward.foe.is_none() && cell.steps_to(knowledge.here()) == 1);
    let is_charging = nearest.foe.is_some_and(|foe| {
        let believed = knowledge.believed(foe);
        let comes = !foe.stays_put
            && believed.powers.is_empty()
            && believed.spells.is_empty()
            && !nearest.is_attacking;
        comes
            && matches!(awareness_of(foe), Awareness::Hunting { .. })
            && (has_a_ward || knowledge.here().steps_to(foe.cell) == 2)
    });
    if is_charging {
        Some(Action::Wait)
    } else {
        step_towards(knowledge, |cell| cell == nearest.cell)
    }
}
