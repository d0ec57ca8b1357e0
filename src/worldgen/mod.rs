//! Floors from a seed. A floor depends on the seed, its depth and the content, and nothing else.

mod furnish;
mod rooms;
mod stock;
mod town;

use rand::seq::IndexedRandom;

pub use stock::{Placement, random_item};

use crate::{
    content::{Content, RegionDef},
    grid::{Area, Cell, DistanceMap},
    model::{FloorId, Generator, Item, Layout, Stream},
};

/// A floor that nobody has set foot on.
pub struct Blueprint {
    pub layout: Layout,
    /// Where someone coming from above arrives.
    pub entrance: Cell,
    pub monsters: Vec<Placement>,
    pub items: Vec<(Cell, Item)>,
    pub no_magic: Vec<Cell>,
}

pub fn generate(content: &Content, seed: u64, floor: FloorId) -> Blueprint {
    if floor == FloorId::Town {
        return town::build(&content.town);
    }
    let depth = floor.depth();
    let region = content.region_at(depth);
    let mut rng = Stream::Floor.generator(seed, &[depth as u64]);
    let (mut layout, rooms) = rooms::dig(content, region, &mut rng);
    let entrance = place_stairs(content, region, depth, &mut layout, &rooms, &mut rng);
    let mut no_magic = Vec::new();
    for &room in &rooms {
        let style = furnish::room(content, region, &mut layout, room, entrance, &mut rng);
        if style.is_some_and(|style| style.no_magic) {
            no_magic.extend(room.cells());
        }
    }
    let site = stock::Site::survey(content, &layout, &rooms, entrance);
    let monsters = site.monsters(region, seed, depth, &mut rng);
    let mut items = site.items(region, depth, &mut rng);
    for (cell, altar) in site.altars(seed, depth, &mut rng) {
        layout.tiles.set(cell, altar);
    }
    if let Some(dead) = region.dead_floor_at(depth) {
        no_magic = layout.tiles.area().cells().collect();
        items.push((entrance, Item::one(dead.gift)));
    }
    Blueprint {
        layout,
        entrance,
        monsters,
        items,
        no_magic,
    }
}

/// Puts the way down as far as it can be from the way in, and returns the way in.
fn place_stairs(
    content: &Content,
    region: &RegionDef,
    depth: i32,
    layout: &mut Layout,
    rooms: &[Area],
    rng: &mut Generator,
) -> Cell {
    let entrance = rooms
        .choose(rng)
        .map(|room| room.centre())
        .unwrap_or_default();
    let steps = steps_from(entrance, layout, content);
    let farthest = rooms
        .iter()
        .map(|room| room.centre())
        .max_by_key(|&cell| steps.get(cell));
    let tiles = &region.tiles;
    let last_stairs = tiles.last_stairs.filter(|_| depth == region.last_depth);
    layout.tiles.set(
        farthest.unwrap_or(entrance),
        last_stairs.unwrap_or(tiles.stairs_down),
    );
    layout.tiles.set(entrance, tiles.stairs_up);
    entrance
}

fn steps_from(origin: Cell, layout: &Layout, content: &Content) -> DistanceMap {
    let is_passable = |cell| {
        layout
            .tiles
            .get(cell)
            .is_some_and(|tile| content[tile].is_passable())
    };
    DistanceMap::unlimited(layout.tiles.area(), [origin], is_passable)
}
