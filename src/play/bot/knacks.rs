//! Taking knacks, and the talents that do something other than wound.

use super::{danger::is_hard, supplies::ready_talents};
use crate::{
    content::{Affects, Effect, Gift, Id, Shape, TalentDef, Trait},
    engine::{
        Action,
        view::{Attack, Contact, Knowledge, chance_past_hurdles},
    },
    features::{
        abilities::view::blast::caught_by,
        awareness::view::{awareness_of, threats::threats},
        companions::view::can_bond,
        examine::view::forecasts::forecast,
        forms::view::risk_of_form,
        knacks::view::knacks_on_offer,
    },
    grid::Cell,
};

/// It risks no more of an overreach than this, and that only in a hard fight.
const WORTH_OVERREACHING: f64 = 0.3;
/// A channeler keeps this much stamina for the Source.
const KEPT_FOR_CASTING: i32 = 65;
/// A flame this near a foe lights the way to it.
const LIGHTS_THE_WAY: i32 = 3;
/// It picks a pocket with at least this chance.
const LIKELY_TO_PICK: f64 = 0.75;

/// An offer comes in random order, so the first is a choice at random, which favours no knack in a survey.
pub fn choose(knowledge: &Knowledge) -> Option<Action> {
    knacks_on_offer(knowledge)
        .first()
        .map(|&it| Action::TakeKnack(it))
}

pub fn bond(knowledge: &Knowledge) -> Option<Action> {
    let mut companions = knowledge.creatures.companions().into_iter();
    companions
        .find(|&it| can_bond(knowledge, it).is_ok())
        .map(|it| Action::BondWarder(it.cell))
}

/// What the harm of a form is multiplied by, for the stamina that it takes. With 0 it is not used.
pub fn thrift(knowledge: &Knowledge, talent: &TalentDef) -> f64 {
    let (me, risk) = (&*knowledge.me, risk_of_form(knowledge, talent).fraction());
    let starves_spells =
        !me.stats.spells.is_empty() && me.stamina.percent() - talent.stamina < KEPT_FOR_CASTING;
    match talent.stamina {
        0 => 1.0,
        _ if starves_spells || risk > WORTH_OVERREACHING || (risk > 0.0 && !is_hard(knowledge)) => {
            0.0
        }
        cost => (1.0 - risk) / (1.0 + 0.015 * f64::from(cost)),
    }
}

fn harmless_talents(knowledge: &Knowledge) -> impl Iterator<Item = Id<TalentDef>> {
    ready_talents(knowledge, |it| !it.does_damage())
        .filter(|&it| thrift(knowledge, &knowledge.content[it]) > 0.0)
}

/// In a hard fight, uses a knack that hinders a foe or steadies the party.
pub fn use_trick(knowledge: &Knowledge, foes: &[Contact]) -> Option<Action> {
    let (content, me, here) = (&*knowledge.content, &*knowledge.me, knowledge.here());
    let foe = foes
        .iter()
        .filter_map(|it| it.foe)
        .filter(|it| !it.is_below(50))
        .max_by_key(|&it| knowledge.believed(it).level)?;
    (!me.character.knacks.is_empty() && is_hard(knowledge)).then_some(())?;
    harmless_talents(knowledge).find_map(|id| {
        let ability = &content[id].ability;
        let is_on_party = ability.shape == Shape::Caster || ability.affects == Affects::Friends;
        let aim = if ability.shape.range().is_some() {
            foe.cell
        } else {
            here
        };
        let helps = |effect: &Effect| match *effect {
            Effect::Inflict { status, .. } if is_on_party => {
                here.steps_to(foe.cell) <= 2
                    && !me.statuses.has(status)
                    && content[status].detects.is_none()
            }
            Effect::Inflict { status, .. } => !foe.statuses.has(status),
            Effect::Heal(_) => {
                is_on_party
                    && knowledge.creatures.companions().iter().any(|it| {
                        it.is_below(50) && it.cell.steps_to(here) <= ability.shape.reach()
                    })
            }
            Effect::Lull { .. } => foes.len() > 1,
            Effect::Call { .. } => true,
            _ => false,
        };
        let action = Attack::Talent(id).at(here, aim);
        (matches!(content[id].from, Gift::Knack(_))
            && ability.effects.iter().any(helps)
            && (is_on_party
                || knowledge
                    .footprint(ability.shape, aim)
                    .area
                    .contains(&foe.cell))
            && caught_by(knowledge, ability, aim).is_empty()
            && chance_past_hurdles(knowledge, action).is_ok())
        .then_some(action)
    })
}

/// Robs a sleeper before it strikes them.
pub fn pick_pocket(knowledge: &Knowledge, foes: &[Contact]) -> Option<Action> {
    let here = knowledge.here();
    let victim = foes
        .iter()
        .filter_map(|it| it.foe)
        .find(|&it| here.steps_to(it.cell) == 1 && awareness_of(it).is_asleep())?;
    threats(knowledge).is_empty().then_some(())?;
    let attack =
        Attack::Talent(ready_talents(knowledge, |it| it.effects == [Effect::PickPocket]).next()?);
    let is_likely = forecast(knowledge, attack, victim)?
        .also
        .iter()
        .any(|it| it.1.chance.fraction() >= LIKELY_TO_PICK);
    is_likely.then(|| attack.at(here, victim.cell))
}

/// Too hurt for another fight, it throws a noise past a foe that has not noticed it.
pub fn distract(knowledge: &Knowledge) -> Option<Action> {
    let (here, is_a_noise) = (knowledge.here(), |it: &Effect| {
        matches!(it, Effect::Distract { .. })
    });
    (knowledge.me.health.is_below(50) && threats(knowledge).is_empty()).then_some(())?;
    let attack =
        Attack::Talent(ready_talents(knowledge, |it| it.effects.iter().any(is_a_noise)).next()?);
    let mut foes = knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter_map(|it| it.foe);
    let foe = foes.find(|&it| !awareness_of(it).is_asleep())?;
    let beyond = foe
        .cell
        .disc(3)
        .filter(|&it| knowledge.floor.is_passable(it) && knowledge.reaches(attack, it));
    let aim = beyond
        .max_by_key(|it| it.steps_to(here))
        .filter(|it| it.steps_to(here) > foe.cell.steps_to(here))?;
    Some(attack.at(here, aim))
}

/// Before it creeps up on a foe who has not noticed it, it puts out a flame that would show it.
pub fn snuff(knowledge: &Knowledge) -> Option<Action> {
    let (content, here) = (&*knowledge.content, knowledge.here());
    let mut foes = knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter_map(|it| it.foe);
    let foe = foes.find(|&it| awareness_of(it).is_unroused() && !it.known.is(Trait::Inert))?;
    let darkens = |effect: &Effect| match *effect {
        Effect::SetTerrain {
            from: Some(from),
            to,
            ..
        } if content[from].light.is_some() && content[to].light.is_none() => Some(from),
        _ => None,
    };
    let talent = ready_talents(knowledge, |it| {
        it.effects.iter().any(|it| darkens(it).is_some())
    })
    .next()?;
    threats(knowledge).is_empty().then_some(())?;
    let attack = Attack::Talent(talent);
    // A brazier is solid, so the throw stops just short of it.
    let lands = |aim| {
        knowledge
            .footprint(content[talent].ability.shape, aim)
            .path
            .last()
            .copied()
            .unwrap_or(here)
    };
    let is_a_flame = |&cell: &Cell| {
        let mut lit = content[talent].ability.effects.iter().filter_map(darkens);
        cell != here
            && lit.any(|it| knowledge.floor.map.tile(cell) == Some(it))
            && knowledge.floor.sees(cell)
            && lands(cell).steps_to(cell) <= 1
    };
    foe.cell
        .disc(LIGHTS_THE_WAY)
        .find(is_a_flame)
        .map(|it| attack.at(here, it))
}
