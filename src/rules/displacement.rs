//! Being moved by magic or by force. Only a push can end anywhere but on safe, open ground.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::movement::take_step;
use crate::{
    content::Effect,
    grid::{Cell, cells_in_view},
    model::*,
};

/// A teleport goes at least this many steps, where the floor allows.
const FAR: i32 = 20;

pub fn plugin(app: &mut App) {
    app.add_systems(Turn, displace.in_set(Step::Displace));
}

fn displace(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut mover: Mover,
    mut rng: ResMut<PlayRng>,
    slain: Query<(), With<Dead>>,
) {
    for &Impact {
        target,
        effect,
        cause,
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
                blink_landings(&mover, from, range),
                EventKind::Blinked,
            ),
            (Effect::Teleport, _) => (
                target,
                teleport_landings(&mover, from),
                EventKind::Teleported,
            ),
            (Effect::Beckon, Some((_, by))) => (
                target,
                landings_beside(&mover, by, from),
                EventKind::WasBeckoned,
            ),
            (Effect::Pounce, Some((user, by))) => {
                (user, landings_beside(&mover, from, by), EventKind::Pounced)
            }
            (Effect::Push { cells }, Some((_, by))) => {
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
        }
    }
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
fn blink_landings(mover: &Mover, from: Cell, range: i32) -> Vec<Cell> {
    let steps = mover.map.steps_from(from);
    let mut cells = cells_in_view(from, range, |cell| mover.map.is_opaque(cell));
    cells.retain(|&cell| mover.is_free(cell) && steps.get(cell).is_some());
    if cells.iter().any(|cell| cell.steps_to(from) > 1) {
        cells.retain(|cell| cell.steps_to(from) > 1);
    }
    cells
}

fn teleport_landings(mover: &Mover, from: Cell) -> Vec<Cell> {
    let steps = mover.map.steps_from(from);
    let mut cells: Vec<_> = mover.map.area().cells().collect();
    cells.retain(|&cell| mover.is_free(cell) && steps.get(cell).is_some());
    let far = cells
        .iter()
        .filter_map(|&cell| steps.get(cell))
        .max()
        .min(Some(FAR));
    cells.retain(|&cell| steps.get(cell) >= far);
    cells
}

/// The free neighbours of `host` that someone on `from` could have walked to.
fn landings_beside(mover: &Mover, host: Cell, from: Cell) -> Vec<Cell> {
    let steps = mover.map.steps_from(from);
    let is_landing =
        |&cell: &Cell| from.steps_to(host) > 1 && mover.is_free(cell) && steps.get(cell).is_some();
    host.neighbours().filter(is_landing).collect()
}
