//! Being moved by magic or by force. Only a push can end anywhere that is not safe.

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::steps::take_step;
use crate::{
    content::{Content, Effect, Hindrance, Trait},
    engine::*,
    grid::{Cell, DistanceMap, cells_in_view, ray},
};

/// A teleport goes at least this many steps, where the floor allows.
const FAR: i32 = 20;
/// It tries so many cells at random before it looks at them all.
const DRAWS: usize = 64;

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Effects,
        on_effect!(
            Effect::Beckon
                | Effect::Blink { .. }
                | Effect::Pounce
                | Effect::Push { .. }
                | Effect::Swap
                | Effect::Teleport
        ),
        displace,
    )
    .add_rule(
        Stage::Effects,
        on_effect!(Effect::PassWall { .. }),
        pass_wall,
    );
}

fn displace(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut mover: Mover,
    mut rng: ResMut<PlayRng>,
    slain: Query<(), With<Dead>>,
    stats: Query<&Stats>,
) {
    let mut regions = Regions::default();
    for &Impact {
        target,
        effect,
        cause,
        origin,
        ..
    } in impacts.read()
    {
        let living = |creature| {
            Some((creature, mover.cell_of(creature)?)).filter(|_| !slain.contains(creature))
        };
        let Some((_, from)) = living(target) else {
            continue;
        };
        let user = cause.creature().and_then(living);
        let (moved, landings, event) = match (effect, user) {
            (Effect::Blink { range }, _) => (
                target,
                blink_landings(&mover, regions.of(&mover.map, from), from, range),
                EventKind::Blinked,
            ),
            (Effect::Teleport, _) => (
                target,
                teleport_landings(&mover, regions.of(&mover.map, from), from, &mut rng.0),
                EventKind::Teleported,
            ),
            (Effect::Beckon, Some((_, by))) => (
                target,
                Vec::from_iter(beckon_landing(&mover.map, &mover.occupancy, by, from)),
                EventKind::WasBeckoned,
            ),
            (Effect::Pounce, Some((user, by))) => {
                let landing = stats.get(user).ok().and_then(|stats| {
                    pounce_landing(&mover.map, &mover.occupancy, stats, by, from)
                });
                (user, Vec::from_iter(landing), EventKind::Pounced)
            }
            (Effect::Swap, Some((user, _))) if user != target => {
                let can_swap =
                    |[user, target]: [&Stats; 2]| can_swap(&mover.map, user, target, from);
                if stats.get_many([user, target]).is_ok_and(can_swap)
                    && mover
                        .cell_of(user)
                        .is_some_and(|it| !mover.map.is_solid(it))
                {
                    mover.swap(user, target);
                    events.write(EventKind::Swapped(target).of(user));
                } else {
                    events.write(EventKind::Resisted.of(target));
                }
                continue;
            }
            (Effect::Push { .. }, _)
                if stats.get(target).is_ok_and(|it| it.has(Trait::Immovable)) =>
            {
                continue;
            }
            (Effect::Push { cells }, _) if let Some(by) = user.map(|it| it.1).or(origin) => {
                if push(&mut mover, target, by, cells) {
                    events.write(EventKind::WasPushed.of(target));
                }
                continue;
            }
            _ => continue,
        };
        if let Some(&cell) = landings.choose(&mut rng.0) {
            mover.move_to(moved, cell);
            events.write(event.of(moved));
        } else if matches!(effect, Effect::Blink { .. } | Effect::Teleport) {
            events.write(EventKind::NothingHappened.of(moved));
        }
    }
}

/// Whether a user can take the place of a target on `there`. The target must take its chances.
pub fn can_swap(map: &Map, user: &Stats, target: &Stats, there: Cell) -> bool {
    map.admits(there, user.gait()) && !target.has(Trait::Rooted) && !target.has(Trait::Immovable)
}

/// Says whether it moved at all. It stops at the first hazard.
fn push(mover: &mut Mover, target: Entity, by: Cell, cells: i32) -> bool {
    let Some(from) = mover.cell_of(target) else {
        return false;
    };
    let Some(way) = by.direction_to(from) else {
        return false;
    };
    let mut at = from;
    for _ in 0..cells {
        if !take_step(mover, target, way, Gait::default()) {
            break;
        }
        at = at + way;
        if mover.map.hazard(at).is_some() {
            break;
        }
    }
    at != from
}

/// Free cells in sight that can also be walked to, so that a blink never strands anyone.
fn blink_landings(mover: &Mover, region: &Region, from: Cell, range: i32) -> Vec<Cell> {
    let mut cells = cells_in_view(from, range, |cell| mover.map.is_opaque(cell));
    cells.retain(|&cell| mover.is_free(cell) && region.contains(cell));
    if cells.iter().any(|cell| cell.steps_to(from) > 1) {
        cells.retain(|cell| cell.steps_to(from) > 1);
    }
    cells
}

/// One of the free cells that are far off, or all of the farthest where those are hard to come by.
fn teleport_landings(mover: &Mover, region: &Region, from: Cell, rng: &mut Generator) -> Vec<Cell> {
    let map = &*mover.map;
    let shore = map.shore_near(from);
    let mut steps = DistanceMap::unspread(map.area(), [shore]);
    let mut is_far = |cell: Cell| {
        // A walk is never shorter than the straight way, which mostly saves measuring it.
        cell.steps_to(shore) >= FAR || {
            steps.spread(FAR as u16 - 1, None, |it| map.is_passable(it));
            steps.get(cell).is_none()
        }
    };
    let mut draws = (0..DRAWS).filter_map(|_| region.cells.choose(rng).copied());
    match draws.find(|&cell| mover.is_free(cell) && is_far(cell)) {
        Some(cell) => vec![cell],
        None => mover
            .occupancy
            .far_cells(map, &map.steps_from_shore(from), FAR),
    }
}

/// Cells that can all be walked to from each other, in order.
struct Region {
    cells: Vec<Cell>,
}

impl Region {
    fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }
}

/// The regions that have been flooded so far, since a crowd that is scattered mostly shares one.
#[derive(Default)]
struct Regions(Vec<Region>);

impl Regions {
    fn of(&mut self, map: &Map, walker: Cell) -> &Region {
        let shore = map.shore_near(walker);
        let index = self
            .0
            .iter()
            .position(|it| it.contains(shore))
            .unwrap_or_else(|| {
                let steps = map.steps_from(shore);
                let cells = map.area().cells().filter(|&it| steps.get(it).is_some());
                self.0.push(Region {
                    cells: cells.sorted_unstable().collect(),
                });
                self.0.len() - 1
            });
        &self.0[index]
    }
}

/// The free ground beside a beckoner on `by` that is nearest its victim.
pub fn beckon_landing(map: &Map, occupancy: &Occupancy, by: Cell, victim: Cell) -> Option<Cell> {
    let is_free = |&cell: &Cell| occupancy.is_free(map, cell);
    victim
        .nearest(by.neighbours().filter(is_free))
        .filter(|_| by.steps_to(victim) > 1)
}

/// The last cell before its prey, if the pouncer can cross every cell up to there.
pub fn pounce_landing(
    map: &Map,
    occupancy: &Occupancy,
    pouncer: &Stats,
    from: Cell,
    prey: Cell,
) -> Option<Cell> {
    let way: Vec<_> = ray(from, prey, |cell| map.is_solid(cell))
        .take((from.steps_to(prey) as usize).saturating_sub(1))
        .collect();
    let is_clear = way
        .iter()
        .all(|&cell| map.admits(cell, pouncer.gait()) && occupancy.at(cell).is_none());
    way.last()
        .copied()
        .filter(|_| is_clear && !pouncer.is(Hindrance::Snared))
}

/// Straight on through rock, and never into bedrock, a hazard, a creature, or a place that is cut off from the stairs.
fn pass_wall(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut mover: Mover,
    slain: Query<(), With<Dead>>,
) {
    for EffectOnCell {
        user,
        footprint,
        effect,
        ..
    } in cell_effects.read()
    {
        let (&Effect::PassWall { depth }, Some(user)) =
            (effect, user.creature().filter(|&it| !slain.contains(it)))
        else {
            continue;
        };
        let steps = mover.map.steps_from_stairs(&content);
        let is_cut_off = |cell| steps.as_ref().is_some_and(|it| it.get(cell).is_none());
        let is_rock = |cell| {
            mover
                .map
                .terrain(cell, &content)
                .is_some_and(|it| it.solid && !it.warded)
        };
        let beyond = |wall: Cell| {
            let way = footprint.origin.direction_to(wall)?;
            let line = std::iter::successors(Some(wall), |&cell| Some(cell + way));
            line.take(depth as usize + 1)
                .find(|&cell| !is_rock(cell))
                .filter(|&cell| {
                    mover.is_free(cell) && (!is_cut_off(cell) || is_cut_off(footprint.origin))
                })
        };
        let event = match footprint.obstacle.and_then(beyond) {
            Some(cell) => {
                mover.move_to(user, cell);
                EventKind::PassedWall
            }
            None => EventKind::NothingHappened,
        };
        events.write(event.of(user));
    }
}
