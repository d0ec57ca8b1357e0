//! Floors that nobody built: caves with a river, isles over a drop, and clearings in a thicket.

use bevy::prelude::*;
use rand::{RngExt, seq::SliceRandom};

use super::rooms::{links, scatter, scatter_sized};
use crate::{
    engine::{Chance, Generator},
    features::dungeon::generation::sketch::{Ground, Sketch},
    grid::{Area, Cell, Grid, cheapest_path},
};

/// The percent of cells that start as rock, and how often the caves are smoothed.
const ROCK: i32 = 50;
const SMOOTHINGS: usize = 4;
/// The river can be forded on one column in this many.
const FORD_EVERY: i32 = 9;
/// How far the drop reaches from an isle.
const MOAT: i32 = 2;
/// A thicket has one outcrop of rock for this many cells.
const CELLS_PER_OUTCROP: i32 = 60;

/// A cellular automaton: a cell becomes what most of the nine round it are.
pub fn caves(area: Area, rng: &mut Generator) -> Sketch {
    let inside = area.grown(-1);
    let mut open = Grid::filled(area, false);
    inside
        .cells()
        .for_each(|cell| open.set(cell, !Chance::percent(ROCK).roll(rng)));
    for _ in 0..SMOOTHINGS {
        let before = open.clone();
        for cell in inside.cells() {
            open.set(
                cell,
                cell.neighbours()
                    .chain([cell])
                    .filter(|&near| before.has(near))
                    .count()
                    >= 5,
            );
        }
    }
    let mut sketch = Sketch {
        plan: open.map(|open| if open { Ground::Room } else { Ground::Rock }),
        rooms: Vec::new(),
    };

    let mut y = area.centre().y;
    for x in 1..area.width - 1 {
        y = (y + rng.random_range(-1..=1)).clamp(4, area.height - 6);
        sketch.fill(Area::new(Cell::new(x, y - 1), 1, 4), Ground::Room);
        sketch.fill(
            Area::new(Cell::new(x, y), 1, 2),
            if x % FORD_EVERY == 0 {
                Ground::Room
            } else {
                Ground::Hazard
            },
        );
    }

    let is_roomy = |&cell: &Cell| {
        cell.disc(1)
            .all(|near| sketch.plan.get(near) == Some(Ground::Room))
    };
    let mut centres: Vec<_> = area.grown(-4).cells().filter(is_roomy).collect();
    centres.shuffle(rng);
    for centre in centres {
        let grotto = Area::new(Cell::new(centre.x - 3, centre.y - 2), 7, 5);
        if !sketch
            .rooms
            .iter()
            .any(|other| other.grown(2).overlaps(grotto))
        {
            sketch.rooms.push(grotto);
        }
    }
    sketch
}

/// Rounded islands, each in a moat of the region's hazard, joined by narrow causeways.
pub fn isles(area: Area, rng: &mut Generator) -> Sketch {
    let mut sketch = Sketch::solid(area);
    sketch.rooms = scatter(area, &[], rng);
    let isles = sketch.rooms.clone();
    for (margin, planned) in [(MOAT, Ground::Hazard), (0, Ground::Room)] {
        for isle in &isles {
            let bounds = isle.grown(margin);
            for cell in bounds.cells() {
                let edges = cell
                    .neighbours()
                    .filter(|&near| !bounds.contains(near))
                    .count();
                // Corners always crumble, and the other edges now and then.
                if edges == 0 || (edges <= 3 && Chance::of(3, 4).roll(rng)) {
                    sketch.plan.set(cell, planned);
                }
            }
        }
    }
    for (from, to) in links(&isles, rng) {
        let cost = |cell| {
            let planned = sketch
                .plan
                .get(cell)
                .filter(|_| area.grown(-1).contains(cell))?;
            Some(if planned.is_open() { 2 } else { 4 })
        };
        for cell in cheapest_path(area, [from], cost, |cell| cell == to).unwrap_or_default() {
            if sketch.plan.get(cell) != Some(Ground::Room) {
                sketch.plan.set(cell, Ground::Corridor);
            }
        }
    }
    sketch
}

/// Round clearings in a mass of the region's hazard, joined by trails that wind between outcrops.
pub fn thickets(area: Area, reserved: &[Area], rng: &mut Generator) -> Sketch {
    let (mut sketch, inside) = (Sketch::solid(area), area.grown(-1));
    sketch.fill(inside, Ground::Hazard);
    for _ in 0..area.width * area.height / CELLS_PER_OUTCROP {
        let centre = Cell::new(
            rng.random_range(0..area.width),
            rng.random_range(0..area.height),
        );
        for cell in centre.disc(rng.random_range(1..=2)) {
            sketch.plan.set(cell, Ground::Rock);
        }
    }
    sketch.rooms = scatter_sized(area, reserved, (6..=11, 5..=7), rng);
    let clearings = sketch.rooms.clone();
    for clearing in &clearings {
        let (centre, across, down) = (clearing.centre(), clearing.width / 2, clearing.height / 2);
        for cell in clearing.grown(1).cells().filter(|&it| inside.contains(it)) {
            // In hundredths of the way to the edge of its ellipse, squared.
            let reach = 100 * (cell.x - centre.x).pow(2) / across.pow(2)
                + 100 * (cell.y - centre.y).pow(2) / down.pow(2);
            if reach <= rng.random_range(100..=150) {
                sketch.plan.set(cell, Ground::Room);
            }
        }
    }
    let mut roughness = Grid::filled(area, 0);
    inside
        .cells()
        .for_each(|cell| roughness.set(cell, rng.random_range(2..=24)));
    for (from, to) in links(&clearings, rng) {
        let cost = |cell| match sketch.plan.get(cell).filter(|_| inside.contains(cell))? {
            _ if reserved.iter().any(|it| it.contains(cell)) => Some(200),
            Ground::Corridor => Some(2),
            Ground::Rock => Some(40),
            _ => roughness.get(cell),
        };
        // A trail runs on through the clearings, as ground on which nothing grows.
        for cell in cheapest_path(area, [from], cost, |cell| cell == to).unwrap_or_default() {
            sketch.plan.set(cell, Ground::Corridor);
        }
    }
    sketch
}
