//! The rooms-and-corridors generator.

use std::{cmp::Reverse, collections::BinaryHeap};

use rand::RngExt;

use crate::{
    content::{Content, RegionDef},
    grid::{Area, Cell, Direction, Grid},
    model::{Chance, Generator, Layout},
};

const ROOM_TRIES: i32 = 120;
/// Rock between two rooms: a wall for each and space for a corridor.
const ROOM_GAP: i32 = 3;
/// One room in this many gets a second corridor, so that there are loops to run round.
const ROOMS_PER_LOOP: usize = 3;

/// Digs a floor in which every open cell is connected, and returns it with its rooms.
pub fn dig(content: &Content, region: &RegionDef, rng: &mut Generator) -> (Layout, Vec<Area>) {
    let area = Area::new(Cell::default(), region.width, region.height);
    let rooms = scatter_rooms(area, rng);
    let mut plan = Grid::filled(area, Plan::Rock);
    for &room in &rooms {
        for cell in room.grown(1).cells() {
            plan.set(cell, Plan::of_room(room, cell));
        }
    }
    for (from, to) in links(&rooms, rng) {
        tunnel(&mut plan, from, to);
    }

    let tiles = &region.tiles;
    let mut layout = Layout {
        tiles: Grid::filled(area, tiles.wall),
        daylit: Grid::filled(area, false),
    };
    for (cell, planned) in plan.iter() {
        let tile = match planned {
            Plan::Rock if !area.grown(-1).contains(cell) => tiles.rim.unwrap_or(tiles.wall),
            Plan::Rock | Plan::Wall | Plan::Corner => continue,
            Plan::Room => tiles.floor,
            Plan::Doorway if fits_door(&plan, cell) && Chance::percent(region.doors).roll(rng) => {
                let locked = content[tiles.door].locks_to.first().copied();
                locked
                    .filter(|_| Chance::percent(region.locked).roll(rng))
                    .unwrap_or(tiles.door)
            }
            Plan::Doorway | Plan::Corridor => tiles.corridor,
        };
        layout.tiles.set(cell, tile);
    }
    (layout, rooms)
}

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Rock,
    Room,
    Wall,
    Corner,
    Doorway,
    Corridor,
}

impl Plan {
    fn of_room(room: Area, cell: Cell) -> Self {
        let in_column = room.contains(Cell::new(cell.x, room.corner.y));
        let in_row = room.contains(Cell::new(room.corner.x, cell.y));
        match (in_column, in_row) {
            (true, true) => Self::Room,
            (false, false) => Self::Corner,
            _ => Self::Wall,
        }
    }

    /// Tunnels prefer what is already open, and breach a room as seldom as they can.
    fn cost(self) -> i32 {
        match self {
            Self::Corridor | Self::Doorway => 2,
            Self::Room => 3,
            Self::Rock => 5,
            Self::Wall => 18,
            Self::Corner => 200,
        }
    }

    fn is_open(self) -> bool {
        matches!(self, Self::Room | Self::Doorway | Self::Corridor)
    }
}

/// At least two rooms: the first pair go in opposite halves, where they cannot collide.
fn scatter_rooms(area: Area, rng: &mut Generator) -> Vec<Area> {
    let inside = area.grown(-2);
    let half = (inside.width - ROOM_GAP) / 2;
    let east = Cell::new(inside.corner.x + inside.width - half, inside.corner.y);
    let halves = [inside.corner, east].map(|corner| Area::new(corner, half, inside.height));
    let mut rooms = halves.map(|half| random_room(half, rng)).to_vec();
    for _ in 0..ROOM_TRIES {
        let room = random_room(inside, rng);
        if !rooms
            .iter()
            .any(|other| other.grown(ROOM_GAP).overlaps(room))
        {
            rooms.push(room);
        }
    }
    rooms
}

fn random_room(within: Area, rng: &mut Generator) -> Area {
    let width = rng.random_range(5..=12).min(within.width);
    let height = rng.random_range(4..=9).min(within.height);
    let x = within.corner.x + rng.random_range(0..=within.width - width);
    let y = within.corner.y + rng.random_range(0..=within.height - height);
    Area::new(Cell::new(x, y), width, height)
}

/// The shortest links that join every room, and a few more.
fn links(rooms: &[Area], rng: &mut Generator) -> Vec<(Cell, Cell)> {
    let mut apart: Vec<Cell> = rooms.iter().map(|room| room.centre()).collect();
    let mut joined: Vec<Cell> = apart.pop().into_iter().collect();
    let mut links = Vec::new();
    while let Some((from, to)) = joined
        .iter()
        .flat_map(|&from| apart.iter().map(move |&to| (from, to)))
        .min_by_key(|&(from, to)| from.squared_distance_to(to))
    {
        apart.retain(|&centre| centre != to);
        joined.push(to);
        links.push((from, to));
    }
    for _ in 0..rooms.len() / ROOMS_PER_LOOP {
        let from = joined[rng.random_range(0..joined.len() as u32) as usize];
        let is_new =
            |to| to != from && !links.contains(&(from, to)) && !links.contains(&(to, from));
        let unlinked = joined.iter().copied().filter(|&to| is_new(to));
        let nearest = unlinked.min_by_key(|&to| from.squared_distance_to(to));
        links.extend(nearest.map(|to| (from, to)));
    }
    links
}

/// Digs the cheapest way between two cells, in straight steps.
fn tunnel(plan: &mut Grid<Plan>, from: Cell, to: Cell) {
    const BEND_COST: i32 = 3;
    let diggable = plan.area().grown(-1);
    let mut came_from = Grid::filled(plan.area(), None);
    let mut frontier = BinaryHeap::from([(Reverse(0), from, from, None)]);
    while let Some((Reverse(cost), cell, previous, heading)) = frontier.pop() {
        if came_from.get(cell) != Some(None) {
            continue;
        }
        came_from.set(cell, Some(previous));
        if cell == to {
            break;
        }
        for &way in &Direction::ALL[..4] {
            if let Some(next) = plan
                .get(cell + way)
                .filter(|_| diggable.contains(cell + way))
            {
                let bend = if heading == Some(way) { 0 } else { BEND_COST };
                frontier.push((
                    Reverse(cost + next.cost() + bend),
                    cell + way,
                    cell,
                    Some(way),
                ));
            }
        }
    }
    let mut cell = to;
    while let Some(previous) = came_from.get(cell).flatten().filter(|_| cell != from) {
        match plan.get(cell) {
            Some(Plan::Rock | Plan::Corner) => plan.set(cell, Plan::Corridor),
            Some(Plan::Wall) => plan.set(cell, Plan::Doorway),
            _ => {}
        }
        cell = previous;
    }
}

/// A door needs a wall on each side of it.
fn fits_door(plan: &Grid<Plan>, cell: Cell) -> bool {
    let closed = |way| !plan.get(cell + way).is_some_and(Plan::is_open);
    (closed(Direction::North) && closed(Direction::South))
        || (closed(Direction::East) && closed(Direction::West))
}
