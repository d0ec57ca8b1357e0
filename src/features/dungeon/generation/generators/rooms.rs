//! Rooms and corridors.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use rand::RngExt;

use crate::{
    engine::Generator,
    features::dungeon::generation::sketch::{Ground, Sketch},
    grid::{Area, Cell, cheapest_path},
};

const ROOM_TRIES: i32 = 120;
/// Rock between two rooms: a wall for each and space for a corridor.
const ROOM_GAP: i32 = 3;
/// One room in this many gets a second corridor, so that there are loops to run round.
const ROOMS_PER_LOOP: usize = 3;

pub fn dig(area: Area, reserved: &[Area], rng: &mut Generator) -> Sketch {
    let mut sketch = Sketch::solid(area);
    scatter(area, reserved, rng)
        .into_iter()
        .for_each(|room| sketch.add_room(room));
    for (from, to) in links(&sketch.rooms, rng) {
        // Tunnels prefer what is already open, and breach a room as seldom as they can.
        let cost = |cell| {
            let planned = sketch
                .plan
                .get(cell)
                .filter(|_| area.grown(-1).contains(cell))?;
            Some(match planned {
                _ if reserved.iter().any(|vault| vault.contains(cell)) => 200,
                Ground::Corridor | Ground::Doorway => 2,
                Ground::Room => 3,
                Ground::Rock | Ground::Hazard => 5,
                Ground::Wall => 18,
                Ground::Corner => 200,
            })
        };
        for cell in cheapest_path(area, [from], cost, |cell| cell == to).unwrap_or_default() {
            sketch.breach(cell);
        }
    }
    sketch
}

/// Rooms that keep clear of each other and of `reserved`.
pub fn scatter(area: Area, reserved: &[Area], rng: &mut Generator) -> Vec<Area> {
    scatter_sized(area, reserved, (5..=12, 4..=9), rng)
}

/// The same, with widths and heights in these ranges.
pub fn scatter_sized(
    area: Area,
    reserved: &[Area],
    (widths, heights): (RangeInclusive<i32>, RangeInclusive<i32>),
    rng: &mut Generator,
) -> Vec<Area> {
    let (inside, mut rooms) = (area.grown(-2), Vec::<Area>::new());
    for _ in 0..ROOM_TRIES {
        let (width, height) = (
            rng.random_range(widths.clone()),
            rng.random_range(heights.clone()),
        );
        let x = inside.corner.x + rng.random_range(0..=inside.width - width);
        let y = inside.corner.y + rng.random_range(0..=inside.height - height);
        let room = Area::new(Cell::new(x, y), width, height);
        if !rooms
            .iter()
            .chain(reserved)
            .any(|other| other.grown(ROOM_GAP).overlaps(room))
        {
            rooms.push(room);
        }
    }
    rooms
}

/// The shortest links that join every room, and a few more.
pub fn links(rooms: &[Area], rng: &mut Generator) -> Vec<(Cell, Cell)> {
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
