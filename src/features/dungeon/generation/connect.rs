//! The last pass over every floor, after which all of it can be walked to from the way in.

use bevy::prelude::*;

use crate::{
    content::{Content, Id, RegionTiles, TerrainDef},
    engine::Layout,
    grid::{Cell, Direction, DistanceMap, Grid, cheapest_path},
};

/// A cut-off pocket of fewer cells than this is filled in, and not dug to.
const LEAST_POCKET: usize = 6;

/// Tunnels to whatever is cut off, or would be by a fire or a thaw. Nothing that is `fixed` is changed.
pub fn connect(
    content: &Content,
    tiles: &RegionTiles,
    layout: &mut Layout,
    entrance: Cell,
    fixed: &Grid<bool>,
) {
    let area = layout.tiles.area();
    let mut open = layout.tiles.map(|tile| content.is_lasting_way(tile));
    let flood =
        |open: &Grid<bool>, from| DistanceMap::unlimited(area, [from], |cell| open.has(cell));
    let mut reached = flood(&open, entrance);
    for cell in area.cells() {
        if !open.has(cell) || reached.get(cell).is_some() {
            continue;
        }
        let steps = flood(&open, cell);
        let pocket: Vec<_> = area
            .cells()
            .filter(|&cell| steps.get(cell).is_some())
            .collect();
        let is_wanted = pocket.len() >= LEAST_POCKET || pocket.iter().any(|&cell| fixed.has(cell));
        let cost = |cell| match open.has(cell) {
            true => Some(1),
            false => (area.grown(-1).contains(cell) && !fixed.has(cell)).then_some(4),
        };
        let tunnel = is_wanted.then(|| {
            cheapest_path(area, pocket.clone(), cost, |cell| {
                reached.get(cell).is_some()
            })
        });
        let Some(tunnel) = tunnel.flatten() else {
            for cell in pocket {
                open.set(cell, false);
                if !fixed.has(cell) {
                    layout.tiles.set(cell, tiles.wall);
                }
            }
            continue;
        };
        for cell in tunnel {
            if !open.has(cell) {
                open.set(cell, true);
                layout.tiles.set(cell, tiles.corridor);
            }
        }
        reached = flood(&open, entrance);
    }
    lead_doors_somewhere(content, tiles, layout, fixed, &open);
}

/// No door may open onto rock. One of a vault's gets a tunnel to the nearest open ground, and one
/// that a vault has walled off is taken out.
fn lead_doors_somewhere(
    content: &Content,
    tiles: &RegionTiles,
    layout: &mut Layout,
    fixed: &Grid<bool>,
    open: &Grid<bool>,
) {
    let area = layout.tiles.area();
    let can_be_dug = |cell| area.grown(-1).contains(cell) && !fixed.has(cell);
    let is_door = |&(_, tile): &(Cell, Id<TerrainDef>)| content[tile].opens_to.is_some();
    let doors: Vec<_> = layout.tiles.iter().filter(is_door).collect();
    for (door, _) in doors {
        let is_clear = |cell| {
            layout
                .tiles
                .get(cell)
                .is_some_and(|it| content[it].is_passable() || !content[it].is_wall())
        };
        let ways_in = Direction::ALL[..4]
            .iter()
            .filter(|&&way| is_clear(door - way));
        let beyond: Vec<_> = ways_in.map(|&way| door + way).collect();
        if beyond.iter().any(|&it| is_clear(it)) {
            continue;
        }
        let starts = beyond
            .into_iter()
            .filter(|&it| fixed.has(door) && can_be_dug(it));
        let cost = |cell| can_be_dug(cell).then_some(1);
        match cheapest_path(area, starts, cost, |cell| open.has(cell)) {
            Some(tunnel) => tunnel
                .into_iter()
                .filter(|&it| !open.has(it))
                .for_each(|it| layout.tiles.set(it, tiles.corridor)),
            None if fixed.has(door) => {}
            None => layout.tiles.set(door, tiles.corridor),
        }
    }
}
