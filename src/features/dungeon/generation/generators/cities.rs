//! Floors under the open sky: a city of streets and houses, and one that has fallen.

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    engine::{Chance, Generator},
    features::dungeon::generation::sketch::{Ground, Sketch},
    grid::{Area, Cell, Direction},
};

/// The least width and height of a house, with its walls.
const LEAST_HOUSE: (i32, i32) = (5, 4);
/// The same for a block between streets, and for a palace between avenues.
const LEAST_BLOCK: (i32, i32) = (9, 6);
const LEAST_PALACE: (i32, i32) = (7, 6);
const STREET: i32 = 2;
/// The percent of a ruin's wall at which a stretch has fallen.
const FALLEN: i32 = 9;

/// Divides an area again and again, with a gap between the parts. With a gap of -1 they share a wall.
fn divide(area: Area, least: (i32, i32), gap: i32, rng: &mut Generator) -> Vec<Area> {
    let (mut undivided, mut parts) = (vec![area], Vec::new());
    while let Some(
        part @ Area {
            corner,
            width,
            height,
        },
    ) = undivided.pop()
    {
        let (spare_width, spare_height) = (width - 2 * least.0 - gap, height - 2 * least.1 - gap);
        if spare_width >= spare_height.max(0) {
            let at = least.0 + rng.random_range(0..=spare_width);
            let rest = Cell::new(corner.x + at + gap, corner.y);
            undivided.extend([
                Area::new(corner, at, height),
                Area::new(rest, width - at - gap, height),
            ]);
        } else if spare_height >= 0 {
            let at = least.1 + rng.random_range(0..=spare_height);
            let rest = Cell::new(corner.x, corner.y + at + gap);
            undivided.extend([
                Area::new(corner, width, at),
                Area::new(rest, width, height - at - gap),
            ]);
        } else {
            parts.push(part);
        }
    }
    parts
}

/// As much of a plot as is clear of the vaults, if that is room enough for a house.
fn clear_of(plot: Area, reserved: &[Area]) -> Option<Area> {
    reserved
        .iter()
        .map(|it| it.grown(1))
        .try_fold(plot, |plot, vault| {
            if !plot.overlaps(vault) {
                return Some(plot);
            }
            let Area {
                corner,
                width,
                height,
            } = plot;
            let (east, south) = (vault.corner.x + vault.width, vault.corner.y + vault.height);
            let sides = [
                Area::new(corner, vault.corner.x - corner.x, height),
                Area::new(corner, width, vault.corner.y - corner.y),
                Area::new(Cell::new(east, corner.y), corner.x + width - east, height),
                Area::new(Cell::new(corner.x, south), width, corner.y + height - south),
            ];
            let fits = |it: &Area| it.width >= LEAST_HOUSE.0 && it.height >= LEAST_HOUSE.1;
            sides
                .into_iter()
                .filter(fits)
                .max_by_key(|it| it.width * it.height)
        })
}

/// Pavement everywhere, and the plots that its streets leave. The one nearest the middle is left as a square.
fn lay_out(
    area: Area,
    reserved: &[Area],
    least: (i32, i32),
    rng: &mut Generator,
) -> (Sketch, Vec<Area>, Option<Area>) {
    let mut sketch = Sketch::solid(area);
    sketch.fill(area.grown(-1), Ground::Corridor);
    let plots = divide(area.grown(-2), least, STREET, rng);
    let mut plots = Vec::from_iter(plots.into_iter().filter_map(|it| clear_of(it, reserved)));
    plots.sort_by_key(|it| std::cmp::Reverse(it.centre().squared_distance_to(area.centre())));
    let square = plots.pop();
    (sketch, plots, square)
}

/// The cells of a house's wall that have the street outside and the room inside.
fn frontage(sketch: &Sketch, house: Area) -> Vec<Cell> {
    let fronts = |&cell: &Cell| {
        Direction::ALL[..4].iter().any(|&way| {
            sketch.plan.get(cell + way) == Some(Ground::Corridor)
                && house.grown(-1).contains(cell - way)
        })
    };
    house.cells().filter(fronts).collect()
}

/// Blocks of houses that share their walls, between paved streets, round a square with a pool.
pub fn streets(area: Area, reserved: &[Area], rng: &mut Generator) -> Sketch {
    let (mut sketch, blocks, square) = lay_out(area, reserved, LEAST_BLOCK, rng);
    let houses = Vec::from_iter(
        blocks
            .into_iter()
            .flat_map(|it| divide(it, LEAST_HOUSE, -1, rng)),
    );
    houses.iter().for_each(|it| sketch.add_room(it.grown(-1)));
    for house in houses {
        // Some have a back door, which is a way to lose the watch.
        let (front, doors) = (frontage(&sketch, house), rng.random_range(1..=2));
        for &cell in front.sample(rng, doors) {
            sketch.plan.set(cell, Ground::Doorway);
        }
    }
    if let Some(Cell { x, y }) = square.map(Area::centre) {
        sketch.fill(Area::new(Cell::new(x - 1, y - 1), 3, 2), Ground::Hazard);
    }
    sketch
}

/// Palaces that stand apart between avenues, with stretches of their walls fallen to rubble.
pub fn ruins(area: Area, reserved: &[Area], rng: &mut Generator) -> Sketch {
    let (mut sketch, palaces, square) = lay_out(area, reserved, LEAST_PALACE, rng);
    for palace in palaces {
        sketch.add_room(palace.grown(-1));
        let front = frontage(&sketch, palace);
        for &cell in front.sample(rng, 2) {
            sketch.plan.set(cell, Ground::Doorway);
        }
        for cell in front
            .into_iter()
            .filter(|_| Chance::percent(FALLEN).roll(rng))
        {
            for fallen in cell.neighbours().chain([cell]) {
                if matches!(sketch.plan.get(fallen), Some(Ground::Wall | Ground::Corner)) {
                    sketch.plan.set(fallen, Ground::Hazard);
                }
            }
        }
    }
    if let Some(square) = square {
        sketch.fill(square, Ground::Room);
        sketch.rooms.push(square);
    }
    sketch
}
