//! Floors from a seed. A floor depends on the seed, its depth and the content, and nothing else.

mod furnish;
mod rooms;
mod stock;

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
}

pub fn generate(content: &Content, seed: u64, floor: FloorId) -> Blueprint {
    let depth = floor.depth();
    let region = content.region_at(depth);
    let mut rng = Stream::Floor.generator(seed, &[depth as u64]);
    let (mut layout, rooms) = rooms::dig(content, region, &mut rng);
    let entrance = place_stairs(content, region, depth, &mut layout, &rooms, &mut rng);
    for &room in &rooms {
        furnish::room(content, region, &mut layout, room, entrance, &mut rng);
    }
    let site = stock::Site::survey(content, &layout, &rooms, entrance);
    let monsters = site.monsters(region, seed, depth, &mut rng);
    let items = site.items(region, depth, &mut rng);
    Blueprint {
        layout,
        entrance,
        monsters,
        items,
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
    if depth > 1 {
        layout.tiles.set(entrance, tiles.stairs_up);
    }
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
