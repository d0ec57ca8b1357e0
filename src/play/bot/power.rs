//! What the bot does about shields, gateways, the taint and objects of power.

use super::supplies::ready_with;
use crate::{
    content::{Effect, Forbidden, Id, ItemDef, Stat, Trait},
    engine::{
        Action, FloorId,
        view::{Attack, Contact, Knowledge},
    },
    features::{
        abilities::view::turns_until_ready,
        awareness::view::threats::threats,
        casting::spells::knows_weave,
        combat::wounds::healing_limit,
        companions::view::stragglers,
        embrace::{
            components::{Shielded, Taint, TaintStage, Wells},
            shields::check_effect,
            view::{bar_to_casting, can_embrace_surely, chance_to_break},
        },
        oaths::rules::find_rod,
        relics::study::study_odds,
        travelling::components::Weaving,
    },
};

/// It strains against a shield only with at least this chance.
const WORTH_STRAINING: f64 = 0.3;
/// And studies only with at most this risk of burning out.
const SAFE_STUDY: f64 = 0.005;
/// It heals a companion below this percent of health.
const TENDS_BELOW: i32 = 60;

pub fn break_out(knowledge: &Knowledge) -> Option<Action> {
    let chance = chance_to_break(knowledge)?;
    let has_strength = knowledge.me.stamina.percent() >= knowledge.content.rules.shields.break_cost;
    (has_strength && chance.fraction() >= WORTH_STRAINING && !threats(knowledge).is_empty())
        .then_some(Action::BreakShield)
}

/// Leashes a channeler who is beaten, or shields one who holds the Source. It stills one whom it
/// has held for long enough, and ties the shield off if its own hold is running out.
pub fn bind(knowledge: &Knowledge, foes: &[Contact]) -> Option<Action> {
    let rules = &knowledge.content.rules;
    foes.iter()
        .filter_map(|contact| contact.foe)
        .find_map(|foe| {
            let is_ordinary =
                foe.identity.is_none() && !foe.is_spawned && !foe.known.is(Trait::Unique);
            let is_cowed = foe.holding.is_some() && foe.is_below(rules.relics.beaten_below);
            let is_running_out = knowledge
                .me
                .holding
                .is_some_and(|it| 4 * it.mana <= knowledge.me.stats[Stat::Capacity]);
            let is_wanted = |effect: &Effect| {
                let suits = match effect {
                    Effect::Leash => is_ordinary && (is_cowed || foe.get::<Shielded>().is_some()),
                    Effect::Shield { .. } => foe.holding.is_some(),
                    Effect::TieOff => is_running_out,
                    Effect::Still => true,
                    _ => false,
                };
                suits
                    && check_effect(
                        &rules.shields,
                        *effect,
                        *knowledge.me.uid,
                        foe.get::<Shielded>(),
                    )
                    .is_ok()
            };
            let attack = ready_with(knowledge, |_, effect| is_wanted(effect))?;
            knowledge
                .reaches(attack, foe.cell)
                .then(|| attack.at(knowledge.here(), foe.cell))
        })
}

/// Opens any well, tries each unknown thing once, and studies it if that is nearly safe.
pub fn tinker(knowledge: &Knowledge, tried: &mut Vec<Id<ItemDef>>) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let is_safe = study_odds(&content.rules.relics, me.stats)
        .burnout
        .fraction()
        <= SAFE_STUDY
        && me.health.is_full()
        && can_embrace_surely(knowledge);
    me.dreaming.is_none().then_some(())?;
    me.pack.iter().find_map(|(index, item)| {
        content[item.kind].relic?;
        if !knowledge.unidentified.hides(item.kind) {
            let is_well = content[item.kind]
                .relic
                .is_some_and(|relic| relic.well > 0 && relic.needs.is_none());
            let is_ready = turns_until_ready(knowledge, Attack::Use(index)) == 0;
            // One try a floor, since a foe that it has given up on can keep it awake.
            let dreams = is_dream_due(knowledge, item.kind) && !tried.contains(&item.kind);
            let wants = is_ready && (dreams || is_well && me.own::<Wells>().open.is_none());
            tried.extend((wants && dreams).then_some(item.kind));
            return wants.then_some(Action::Use(index, None));
        }
        if !tried.contains(&item.kind) {
            tried.push(item.kind);
            return Some(Action::Use(index, None));
        }
        is_safe.then_some(Action::Study(index))
    })
}

/// It dreams on the first floor of a region, where new dreamers wait, if the thing costs nothing to use.
fn is_dream_due(knowledge: &Knowledge, kind: Id<ItemDef>) -> bool {
    let (content, depth) = (&*knowledge.content, knowledge.run.floor.depth());
    let dreams = content[kind].usable.as_ref().is_some_and(|it| {
        it.recharge > 0
            && it
                .ability
                .all_effects()
                .any(|it| matches!(it, Effect::Dream { .. }))
    });
    dreams
        && content[kind].relic.is_some_and(|it| it.needs.is_none())
        && knowledge.run.floor == FloorId::Dungeon(content.head_of_region(depth))
        && knowledge.me.health.is_full()
}

/// Whether the taint has gone so far that it should hurry to a new floor, which eases it.
pub fn is_maddened(knowledge: &Knowledge) -> bool {
    knowledge
        .me
        .own::<Taint>()
        .stage(&knowledge.content.rules.taint)
        == TaintStage::Madness
}

/// Between fights it heals a hurt companion, and lets go of saidin if that might loose itself.
pub fn tend(knowledge: &Knowledge) -> Option<Action> {
    knowledge
        .me
        .holding
        .filter(|_| knowledge.me.get::<Weaving>().is_none() && threats(knowledge).is_empty())?;
    if is_maddened(knowledge) {
        return Some(Action::Release);
    }
    if let Some(aid) = super::weaves::aid_a_companion(knowledge) {
        return Some(aid);
    }
    let limit = |sex| {
        healing_limit(
            &knowledge.content.rules.healing,
            knowledge.me.stats.sex,
            sex,
        )
        .min(TENDS_BELOW)
    };
    let patient = knowledge
        .creatures
        .companions()
        .into_iter()
        .find(|it| !it.is_spawned && it.is_below(limit(it.known.kind.sex())))?;
    let heal = ready_with(knowledge, |shape, effect| {
        shape.range().is_some() && matches!(effect, Effect::Heal(_))
    })?;
    knowledge
        .reaches(heal, patient.cell)
        .then(|| heal.at(knowledge.here(), patient.cell))
}

/// Weaves a gateway to the town, or rests until it can.
pub fn travel_home(knowledge: &Knowledge) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let is_clear = bar_to_casting(knowledge).is_none()
        && threats(knowledge).is_empty()
        && me.statuses.ids().all(|it| content[it].helpful);
    (knows_weave(content, me.stats, Effect::Travel)
        && is_clear
        && stragglers(knowledge).is_empty())
    .then_some(())?;
    let needed = content.rules.travelling.stamina + content.rules.source.exhausted_at;
    (me.stamina.ceiling() > needed).then_some(())?;
    Some(match me.holding {
        _ if me.stamina.percent() > needed => Action::Travel(0),
        Some(_) => Action::Release,
        None => Action::Wait,
    })
}

/// Swears not to strike first, which costs little to one whom monsters come to anyway.
pub fn swear(knowledge: &Knowledge) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let rod = content[find_rod(content, &knowledge.unidentified, me.pack)?.kind].relic?;
    let oath = content.oaths.ids().find(|&oath| {
        content[oath].forbids == Forbidden::StrikingFirst && !me.character.oaths.contains(&oath)
    })?;
    (rod.answers_to(&me.stats.skills) && can_embrace_surely(knowledge))
        .then_some(Action::Swear(oath))
}
