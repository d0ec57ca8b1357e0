//! The last pass over every floor, after which all of it can be walked to from the way in.

use crate::{
    content::{Content, RegionTiles},
    grid::{Cell, DistanceMap, Grid, cheapest_path},
    model::Layout,
};

/// A cut-off pocket of fewer cells than this is filled in, and not dug to.
const LEAST_POCKET: usize = 6;

/// Tunnels and bridges to whatever is cut off. Nothing that is `fixed` is changed.
pub fn connect(
    content: &Content,
    tiles: &RegionTiles,
    layout: &mut Layout,
    entrance: Cell,
    fixed: &Grid<bool>,
) {
    let area = layout.tiles.area();
    let mut open = layout.tiles.map(|tile| content[tile].is_passable());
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
}
