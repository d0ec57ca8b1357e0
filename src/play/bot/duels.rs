//! How the bot answers gathered weaves, wards and leashes, and when it links or lays a ward of its own.

use super::{danger::is_hard, supplies::spells_in_hand};
use crate::{
    content::{Ability, CastStyle, Element, Hindrance, Shape, TerrainDef},
    engine::{
        Action, Bidding, Demand, Gathering, Leading,
        view::{Contact, Foe, Knowledge, chance_past_hurdles},
    },
    features::{
        awareness::{
            components::Awareness,
            view::{awareness_of, threats::threats},
        },
        circles::view::can_link,
        embrace::view::{can_embrace_surely, risks::burnout_warning},
        gathering::view::worth_cutting,
        relics::components::Collared,
        terrain::view::risk::{Risk, risk_of},
    },
    grid::Direction,
    play::paths::{path, step_towards},
};

/// With room to step aside, it cuts only with at least this chance.
const WORTH_CUTTING: f64 = 0.7;
/// Below this percent of health it needs its companion for healing, and does as a leash bids.
const HURT_BELOW: i32 = 55;

/// Cuts what is about to strike it, or steps out of the way.
pub fn answer(knowledge: &Knowledge) -> Option<Action> {
    let (floor, here) = (&knowledge.floor, knowledge.here());
    floor.is_marked(here).then_some(())?;
    let cut = |least| {
        let action = Action::Cut(worth_cutting(knowledge)?);
        (can_draw_safely(knowledge, action)
            && chance_past_hurdles(knowledge, action).ok()?.fraction() >= least)
            .then_some(action)
    };
    let contacts = knowledge.creatures.everyone();
    let step = || {
        let gatherer = contacts
            .iter()
            .filter_map(|it| Some((it.cell, it.foe?.get::<Gathering>()?)))
            .find(|it| it.1.cells.contains(&here));
        (!knowledge.me.stats.is(Hindrance::Snared) && gatherer.is_none_or(|it| !it.1.follows))
            .then_some(())?;
        let is_clear = |&way: &Direction| {
            floor.terrain(here + way).is_some_and(TerrainDef::is_ground)
                && contacts.iter().all(|it| it.cell != here + way)
                && risk_of(knowledge, Action::Move(way)).is_none()
        };
        Direction::ALL
            .into_iter()
            .filter(is_clear)
            .min_by_key(|&way| gatherer.map(|it| (here + way).steps_to(it.0)))
            .map(Action::Move)
    };
    cut(WORTH_CUTTING).or_else(step).or_else(|| cut(0.0))
}

fn can_draw_safely(knowledge: &Knowledge, action: Action) -> bool {
    (knowledge.me.holding.is_some() || can_embrace_surely(knowledge))
        && burnout_warning(knowledge, action).is_none()
}

/// Cuts a ward in place of stepping on it.
pub fn past_any_ward(knowledge: &Knowledge, action: Action) -> Action {
    match (
        action,
        knowledge
            .floor
            .wards()
            .next()
            .and_then(|_| risk_of(knowledge, action)),
    ) {
        (Action::Move(way), Some(Risk::Ward)) => {
            let cut = Action::Cut(knowledge.here() + way);
            if can_draw_safely(knowledge, cut) && chance_past_hurdles(knowledge, cut).is_ok() {
                cut
            } else {
                action
            }
        }
        _ => action,
    }
}

/// It fights its captor while it is hale, and obeys once it is not.
pub fn obey(knowledge: &Knowledge) -> Option<Action> {
    let collar = knowledge
        .me
        .get::<Collared>()
        .filter(|_| knowledge.me.health.is_below(HURT_BELOW))?;
    let holder = knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter_map(|it| it.foe)
        .find(|it| it.uid == collar.by)?;
    Some(match collar.order.map(|it| it.demand) {
        Some(Demand::LetGo) if knowledge.me.holding.is_some() => Action::Release,
        Some(Demand::Kneel) => Action::Wait,
        _ if knowledge.here().steps_to(holder.cell) > 1 => {
            step_towards(knowledge, |it| it == holder.cell)?
        }
        _ => Action::Wait,
    })
}

/// Links for a hard fight that has not yet reached it.
pub fn link(knowledge: &Knowledge, foes: &[Contact]) -> Option<Action> {
    let me = &*knowledge.me;
    let has_time = foes.iter().all(|it| knowledge.here().steps_to(it.cell) > 2)
        && !me.health.is_below(HURT_BELOW + 20);
    (has_time && me.holding.is_some() && is_hard(knowledge) && can_link(knowledge))
        .then_some(Action::Link)
}

/// Lets its companion go when it needs healing, or the fight is over.
pub fn unlink(knowledge: &Knowledge) -> Option<Action> {
    knowledge.me.get::<Leading>()?;
    (knowledge.me.health.is_below(HURT_BELOW) || threats(knowledge).is_empty())
        .then_some(Action::Bid(Bidding::Follow))
}

/// With a hunter on its way and not yet in reach, lays a ward across that way.
pub fn lay_ward(knowledge: &Knowledge) -> Option<Action> {
    let here = knowledge.here();
    (knowledge.me.holding.is_some() && knowledge.floor.wards().all(|it| it.1.foe.is_some()))
        .then_some(())?;
    let is_coming = |foe: &Foe| {
        !foe.stays_put
            && matches!(awareness_of(*foe), Awareness::Hunting { .. })
            && here.steps_to(foe.cell) > 2
    };
    let hunter = knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter_map(|it| it.foe)
        .find(is_coming)?;
    let cell = *path(knowledge, |it| it == hunter.cell)?.first()?;
    (knowledge.floor.terrain(cell)?.is_ground() && knowledge.creatures.contact_at(cell).is_none())
        .then_some(())?;
    let is_a_missile = |it: &Ability| {
        matches!(it.shape, Shape::Missile { .. })
            && it.effects.iter().any(|it| {
                it.element()
                    .is_some_and(|it| !it.is_bane() && it != Element::Fire)
            })
    };
    let spell =
        spells_in_hand(knowledge, is_a_missile).max_by_key(|&it| knowledge.content[it].level)?;
    Some(Action::CastAs(spell, Some(cell), CastStyle::Ward))
}
