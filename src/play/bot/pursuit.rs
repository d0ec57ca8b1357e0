//! What the bot does about a region's pursuer: it keeps dark when that matters, and runs.

use crate::{
    engine::{Action, view::Knowledge},
    features::{
        awareness::view::threats::threats,
        pursuers::{
            components::pursuer_of,
            view::{percent_stirred, pursuer_at},
        },
    },
    grid::{Cell, DistanceMap, path_to_nearest},
    play::paths::step_onto,
};

/// It runs once the cloud is within this many steps.
const TOO_CLOSE: i32 = 2;
/// It looks for somewhere to run within this many steps.
const HORIZON: u16 = 12;
/// When cornered, it runs through the cloud to somewhere at least this many steps off.
const BREAKS_OUT: i32 = 6;
/// It covers its light at the first of these percents stirred, and uncovers it below the second.
const GOES_DARK: (i32, i32) = (85, 60);

/// It fights by its light, rests without it, and goes dark for a while when the pursuer is about to rise.
pub fn tend_light(knowledge: &Knowledge, is_resting: bool) -> Option<Action> {
    let (content, equipment) = (&*knowledge.content, knowledge.me.equipment);
    let pursuer = pursuer_of(content, &knowledge.run).filter(|it| it.light > 0);
    let wants_dark = pursuer.is_some_and(|it| {
        let from = if equipment.light_covered {
            GOES_DARK.1
        } else {
            GOES_DARK.0
        };
        (is_resting || percent_stirred(knowledge, it) >= from) && threats(knowledge).is_empty()
    });
    let has_light = || equipment.definitions(content).any(|it| it.light.is_some());
    let is_beset = || {
        knowledge
            .creatures
            .contacts()
            .iter()
            .any(|it| it.cell.steps_to(knowledge.here()) == 1)
    };
    (equipment.light_covered != wants_dark && has_light() && !(wants_dark && is_beset()))
        .then_some(Action::ToggleLight)
}

/// A step towards the farthest place that it can reach before the cloud does.
pub fn run(knowledge: &Knowledge) -> Option<Action> {
    let (here, floor) = (knowledge.here(), &knowledge.floor);
    let (pursuer, at) =
        pursuer_at(knowledge).filter(|(it, at)| at.steps_to(here) <= it.radius + TOO_CLOSE)?;
    let flood = |from, limit, is_open: &dyn Fn(Cell) -> bool| {
        let mut steps = DistanceMap::unspread(floor.map.area(), [from]);
        steps.spread(limit, None, is_open);
        steps
    };
    let its = flood(at, 2 * HORIZON, &|cell| {
        floor
            .terrain(cell)
            .is_none_or(|it| !it.solid || it.opens_to.is_some())
    });
    let lead = |cell| its.get(cell).unwrap_or(i32::MAX);
    (lead(here) <= pursuer.radius + TOO_CLOSE).then_some(())?;
    let foes = knowledge.creatures.contacts();
    let is_open = |cell| floor.is_passable(cell) && foes.iter().all(|it| it.cell != cell);
    let mine = flood(here, HORIZON, &is_open);
    let is_safe = |cell| {
        is_open(cell)
            && mine
                .get(cell)
                .is_some_and(|it| (it - 1) * pursuer.pace / 100 + pursuer.radius < lead(cell))
    };
    let farthest = |steps: &DistanceMap, least| {
        let reached = here
            .disc(2 * i32::from(HORIZON))
            .filter(|&it| steps.get(it) >= Some(least));
        reached.max_by_key(|&it| lead(it))
    };
    let way = match farthest(&flood(here, HORIZON, &is_safe), 1).filter(|&it| lead(it) > lead(here))
    {
        Some(goal) => path_to_nearest(floor.map.area(), here, is_safe, |it| it == goal),
        None if lead(here) > pursuer.radius => None,
        None => {
            let goal = farthest(&mine, BREAKS_OUT)?;
            path_to_nearest(floor.map.area(), here, is_open, |it| it == goal)
        }
    };
    step_onto(knowledge, *way?.first()?)
}
