//! Floors laid out by masons: crypts on a lattice, halls that share their walls, and bridges.

use bevy::prelude::*;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::rooms::{links, scatter_sized};
use crate::{
    engine::{Chance, Generator},
    features::dungeon::generation::sketch::{Ground, Sketch},
    grid::{Area, Cell, Direction, cheapest_path},
};

/// The cells between the crossings of the lattice.
const PITCH: Cell = Cell::new(10, 9);
/// The percent of crossings that are chambers, and of needless galleries that are dug anyway.
const CHAMBERS: i32 = 70;
const LOOPS: i32 = 30;
/// No hall is narrower than this, and one that is twice as wide is divided.
const LEAST_HALL: i32 = 7;
const CHANNELS: i32 = 35;

/// Long straight galleries lined with niches, and a chamber at most crossings.
pub fn crypts(area: Area, rng: &mut Generator) -> Sketch {
    let mut sketch = Sketch::solid(area);
    let lattice = Area::new(
        Cell::default(),
        (area.width - 2) / PITCH.x,
        (area.height - 2) / PITCH.y,
    );
    let crossing = |node: Cell| {
        Cell::new(
            1 + PITCH.x / 2 + node.x * PITCH.x,
            1 + PITCH.y / 2 + node.y * PITCH.y,
        )
    };
    for Cell { x, y } in lattice.cells().map(crossing) {
        if Chance::percent(CHAMBERS).roll(rng) {
            let (across, down) = (rng.random_range(2..=3), rng.random_range(1..=2));
            sketch.add_room(Area::new(
                Cell::new(x - across, y - down),
                2 * across + 1,
                2 * down + 1,
            ));
        }
    }

    let ways = lattice
        .cells()
        .flat_map(|node| [(node, Direction::East), (node, Direction::South)]);
    let mut galleries: Vec<_> = ways
        .filter(|&(node, way)| lattice.contains(node + way))
        .collect();
    galleries.shuffle(rng);
    // Kruskal's algorithm: each crossing bears the name of the part that it has been joined to.
    let mut parts: Vec<_> = lattice.cells().collect();
    for (node, way) in galleries {
        let [one, other] =
            [node, node + way].map(|it| parts[(it.y * lattice.width + it.x) as usize]);
        if one == other && !Chance::percent(LOOPS).roll(rng) {
            continue;
        }
        parts
            .iter_mut()
            .filter(|part| **part == other)
            .for_each(|part| *part = one);
        let end = crossing(node + way);
        let line = std::iter::successors(Some(crossing(node)), |&cell| {
            (cell != end).then(|| cell + way)
        });
        let side = if way == Direction::East {
            Direction::North
        } else {
            Direction::West
        };
        for (cell, step) in line.zip(0..) {
            sketch.breach(cell);
            if step % 2 == 1 && sketch.plan.get(cell + side) == Some(Ground::Rock) {
                sketch.plan.set(cell + side, Ground::Corridor);
            }
        }
    }
    sketch
}

/// The floor is divided again and again, and some halls have a channel cut across them.
pub fn halls(area: Area, rng: &mut Generator) -> Sketch {
    let mut sketch = Sketch::solid(area);
    let (mut undivided, mut walls) = (vec![area.grown(-2)], Vec::new());
    while let Some(hall) = undivided.pop() {
        let Area {
            corner,
            width,
            height,
        } = hall;
        if width.max(height) <= 2 * LEAST_HALL {
            sketch.add_room(hall);
        } else if width >= height {
            let at = rng.random_range(LEAST_HALL..width - LEAST_HALL);
            undivided.push(Area::new(corner, at, height));
            undivided.push(Area::new(
                Cell::new(corner.x + at + 1, corner.y),
                width - at - 1,
                height,
            ));
            walls.push(Area::new(Cell::new(corner.x + at, corner.y), 1, height));
        } else {
            let at = rng.random_range(LEAST_HALL..height - LEAST_HALL);
            undivided.push(Area::new(corner, width, at));
            undivided.push(Area::new(
                Cell::new(corner.x, corner.y + at + 1),
                width,
                height - at - 1,
            ));
            walls.push(Area::new(Cell::new(corner.x, corner.y + at), width, 1));
        }
    }
    for wall in walls {
        let parts_two_halls = |&cell: &Cell| {
            Direction::ALL[..4]
                .iter()
                .filter(|&&way| sketch.plan.get(cell + way) == Some(Ground::Room))
                .count()
                == 2
        };
        let places: Vec<_> = wall.cells().filter(parts_two_halls).collect();
        for &cell in places.sample(rng, 1 + places.len() / (2 * LEAST_HALL as usize)) {
            sketch.plan.set(cell, Ground::Doorway);
        }
    }
    for hall in sketch.rooms.clone() {
        if Chance::percent(CHANNELS).roll(rng) {
            let bank = Cell::new(hall.corner.x + 1, hall.centre().y + 1);
            sketch.fill(Area::new(bank, hall.width - 2, 1), Ground::Hazard);
            sketch
                .plan
                .set(Cell::new(hall.centre().x, bank.y), Ground::Corridor);
        }
    }
    sketch
}

/// Small islands over the region's hazard, and long bridges between them. Every island has two
/// bridges or more, so that there is always somewhere to run.
pub fn spans(area: Area, reserved: &[Area], rng: &mut Generator) -> Sketch {
    let mut sketch = Sketch::solid(area);
    sketch.fill(area.grown(-1), Ground::Hazard);
    sketch.rooms = scatter_sized(area, reserved, (5..=8, 4..=5), rng);
    let isles = sketch.rooms.clone();
    for isle in &isles {
        let is_a_corner =
            |cell: &Cell| cell.neighbours().filter(|&it| isle.contains(it)).count() == 3;
        for cell in isle.cells().filter(|it| !is_a_corner(it)) {
            sketch.plan.set(cell, Ground::Room);
        }
    }
    let mut bridges = links(&isles, rng);
    for from in isles.iter().map(|it| it.centre()) {
        let far_end =
            |&(a, b): &(Cell, Cell)| (a == from).then_some(b).or((b == from).then_some(a));
        if let [only] = Vec::from_iter(bridges.iter().filter_map(far_end))[..] {
            let others = isles
                .iter()
                .map(|it| it.centre())
                .filter(|&it| it != from && it != only);
            bridges.extend(from.nearest(others).map(|to| (from, to)));
        }
    }
    for (from, to) in bridges {
        // A new bridge keeps clear of the others, or two side by side would make a road.
        let cost = |cell: Cell| {
            let is_crowded = cell
                .neighbours()
                .any(|it| sketch.plan.get(it) == Some(Ground::Corridor));
            area.grown(-2)
                .contains(cell)
                .then(|| match sketch.plan.get(cell) {
                    _ if reserved.iter().any(|it| it.contains(cell)) => 60,
                    Some(Ground::Hazard) if is_crowded => 12,
                    _ => 4,
                })
        };
        for cell in cheapest_path(area, [from], cost, |cell| cell == to).unwrap_or_default() {
            if sketch.plan.get(cell) == Some(Ground::Hazard) {
                sketch.plan.set(cell, Ground::Corridor);
            }
        }
    }
    sketch
}
