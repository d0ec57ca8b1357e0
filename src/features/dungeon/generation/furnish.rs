//! Lamps, pillars, pools and litter.

use bevy::prelude::*;
use itertools::Itertools;
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    content::{Content, Furnishing, Id, RegionDef, RoomStyle, TerrainDef},
    engine::{Generator, Layout, weighted},
    grid::{Area, Cell, Direction, DistanceMap, Grid},
};

/// Gives a room one of its region's styles.
pub fn room<'a>(
    content: &Content,
    region: &'a RegionDef,
    layout: &mut Layout,
    room: Area,
    entrance: Cell,
    rng: &mut Generator,
) -> Option<&'a RoomStyle> {
    let styles = region
        .rooms
        .iter()
        .filter(|style| !(style.no_magic && room.contains(entrance)))
        .map(|style| (style, style.weight));
    // Nobody arrives in the dark, if the region has any light.
    let bright = styles
        .clone()
        .filter(|(style, _)| room.contains(entrance) && is_bright(style, content));
    let style = weighted(bright, rng).or_else(|| weighted(styles, rng))?;
    if style.lit {
        room.grown(1)
            .cells()
            .for_each(|cell| layout.daylit.set(cell, true));
    }
    for &furnishing in &style.furnishings {
        let (tile, cells) = spots(furnishing, room, rng);
        for cell in cells {
            let is_bare = layout.tiles.get(cell) == Some(region.tiles.floor) && cell != entrance;
            if is_bare && (content.is_lasting_way(tile) || !is_in_the_way(cell, layout, content)) {
                layout.tiles.set(cell, tile);
            }
        }
    }
    Some(style)
}

/// Lays a region's patches of ground over its bare floor and corridors.
pub fn patches(region: &RegionDef, layout: &mut Layout, fixed: &Grid<bool>, rng: &mut Generator) {
    let is_bare = |layout: &Layout, cell| {
        !fixed.has(cell)
            && layout
                .tiles
                .get(cell)
                .is_some_and(|it| it == region.tiles.floor || it == region.tiles.corridor)
    };
    let sites = layout
        .tiles
        .area()
        .cells()
        .filter(|&it| layout.tiles.get(it) == Some(region.tiles.floor))
        .collect_vec();
    for patch in &region.patches {
        for _ in 0..patch.count.roll(rng) {
            let (mut edge, mut left) = (
                Vec::from_iter(sites.choose(rng).copied()),
                patch.size.roll(rng),
            );
            while left > 0 && !edge.is_empty() {
                let cell = edge.swap_remove(rng.random_range(0..edge.len() as u32) as usize);
                if is_bare(layout, cell) {
                    layout.tiles.set(cell, patch.terrain);
                    edge.extend(Direction::ALL[..4].iter().map(|&way| cell + way));
                    left -= 1;
                }
            }
        }
    }
}

fn is_bright(style: &RoomStyle, content: &Content) -> bool {
    let has_lamps = |furnishing: &Furnishing| match *furnishing {
        Furnishing::Corners(tile) => content[tile].light.is_some(),
        _ => false,
    };
    style.lit || style.furnishings.iter().any(has_lamps)
}

fn spots(furnishing: Furnishing, room: Area, rng: &mut Generator) -> (Id<TerrainDef>, Vec<Cell>) {
    let inner = room.grown(-1);
    let Cell { x: left, y: top } = inner.corner;
    let (right, bottom) = (left + inner.width - 1, top + inner.height - 1);
    let cells: Vec<Cell> = room.cells().collect();
    match furnishing {
        Furnishing::Corners(tile) => {
            let corners = [(left, top), (right, bottom), (right, top), (left, bottom)];
            let count = if room.width >= 8 && room.height >= 6 {
                4
            } else {
                2
            };
            (
                tile,
                corners[..count]
                    .iter()
                    .map(|&(x, y)| Cell::new(x, y))
                    .collect(),
            )
        }
        Furnishing::Rows(tile) => {
            let rows = if inner.height >= 3 {
                vec![top, bottom]
            } else {
                vec![top]
            };
            let columns = (left + 1..right).step_by(3);
            (
                tile,
                columns
                    .flat_map(|x| rows.iter().map(move |&y| Cell::new(x, y)))
                    .collect(),
            )
        }
        Furnishing::Centre(tile) => (tile, vec![room.centre()]),
        Furnishing::Scatter(tile, count) => {
            let count = count.roll(rng) as usize;
            (tile, cells.sample(rng, count).copied().collect())
        }
        Furnishing::Pool(tile, size) => {
            let mut pool: Vec<Cell> = cells.choose(rng).copied().into_iter().collect();
            for _ in 1..size.roll(rng).min(cells.len() as i32) {
                let shore = pool
                    .iter()
                    .flat_map(|&cell| Direction::ALL[..4].iter().map(move |&way| cell + way));
                let shore: Vec<_> = shore
                    .filter(|cell| room.contains(*cell) && !pool.contains(cell))
                    .collect();
                pool.extend(shore.choose(rng));
            }
            (tile, pool)
        }
    }
}

/// Whether blocking `cell` would part its open neighbours from each other.
fn is_in_the_way(cell: Cell, layout: &Layout, content: &Content) -> bool {
    let is_open = |near: Cell| {
        near.steps_to(cell) == 1
            && layout
                .tiles
                .get(near)
                .is_some_and(|tile| content[tile].is_passable())
    };
    let patch = Area::new(Cell::default(), 3, 3);
    let is_open = |at: Cell| is_open(Cell::new(cell.x + at.x - 1, cell.y + at.y - 1));
    let around = DistanceMap::unlimited(patch, patch.cells().find(|&at| is_open(at)), is_open);
    patch
        .cells()
        .any(|at| is_open(at) && around.get(at).is_none())
}
