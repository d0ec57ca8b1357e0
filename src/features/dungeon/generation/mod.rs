//! Floors from a seed. A floor depends on the seed, its depth, the road and the content, and nothing else.

mod bridges;
mod connect;
mod furnish;
mod generators;
pub mod novelty;
mod packs;
mod placement;
mod sketch;
pub mod stock;
pub mod town;
mod vaults;

use bevy::prelude::*;
use rand::seq::SliceRandom;

use self::{
    placement::Placement,
    vaults::{Masonry, Sited},
};
use crate::{
    content::{
        Content, Glyph, Id, RegionDef, Road, RoadDepth, Trait, VaultDef, WorldDef, vault_plots,
    },
    engine::{FloorId, Generator, Item, Layout, Stream},
    grid::{Area, Cell, DistanceMap, Grid},
};

/// The way in is at least this far from any vault, where the floor allows.
const CLEAR_OF_VAULTS: i32 = 11;

/// A floor that nobody has set foot on.
pub struct Blueprint {
    pub layout: Layout,
    /// Where someone coming from above arrives.
    pub entrance: Cell,
    pub monsters: Vec<Placement>,
    pub items: Vec<(Cell, Item)>,
    pub no_magic: Vec<Cell>,
    pub vaults: Vec<Id<VaultDef>>,
    pub vault_sites: Vec<Area>,
    /// The figures that are made from the player's own run.
    pub reflections: Vec<(Cell, Glyph)>,
}

impl Blueprint {
    fn bare(layout: Layout) -> Self {
        Self {
            layout,
            entrance: Cell::default(),
            monsters: Vec::new(),
            items: Vec::new(),
            no_magic: Vec::new(),
            vaults: Vec::new(),
            vault_sites: Vec::new(),
            reflections: Vec::new(),
        }
    }
}

pub fn generate(content: &Content, seed: u64, road: &Road, floor: FloorId) -> Blueprint {
    let mut rng = Stream::Floor.generator(seed, &[floor.depth() as u64]);
    match floor {
        FloorId::Town => town::build(&content.town),
        FloorId::World(world, depth) => {
            other_world(content, &content[world], road.at(depth), &mut rng)
        }
        FloorId::Dungeon(depth) | FloorId::Dream(depth) => {
            dungeon(content, seed, road.at(depth), &mut rng)
        }
    }
}

fn other_world(
    content: &Content,
    world: &WorldDef,
    at: RoadDepth,
    rng: &mut Generator,
) -> Blueprint {
    let area = content[world.map].area();
    let mut floor = Blueprint::bare(Layout {
        tiles: Grid::filled(area, world.wall),
        daylit: Grid::filled(area, false),
    });
    let masonry = Masonry {
        wall: world.wall,
        floor: world.floor,
        stairs_down: world.floor,
        sleepers: 0,
    };
    let whole = Sited {
        vault: world.map,
        area,
        mirrored: [false; 2],
    };
    whole.set_down(
        content,
        masonry,
        at,
        &mut floor,
        &mut Grid::filled(area, false),
        rng,
    );
    floor
}

fn dungeon(content: &Content, seed: u64, at: RoadDepth, rng: &mut Generator) -> Blueprint {
    let region = &*content.region_at(at).as_built_at(at.depth);
    let chosen = vaults::choose(content, region, seed, at, rng);
    let [narrower @ .., widest] = region.areas();
    let (mut floor, site) = narrower
        .into_iter()
        .filter(|&area| chosen.len() <= vault_plots(area).len())
        .map(|area| lay_out(content, region, at, &chosen, area, rng))
        .find(|(_, site)| !site.is_cramped())
        .unwrap_or_else(|| lay_out(content, region, at, &chosen, widest, rng));
    // A narrow floor may leave no room between the way in and a vault.
    floor.monsters.retain(|it| {
        let kind = &content[it.kind];
        !site.is_near_entrance(it.cell) || kind.is(Trait::Unique) || kind.serves.is_some()
    });
    floor.monsters.extend(site.monsters(region, seed, at, rng));
    floor.items.extend(site.items(region, at, rng));
    for (cell, altar) in site.altars(seed, at, rng) {
        floor.layout.tiles.set(cell, altar);
    }
    if let Some(dead) = region.dead_floor_at(at.depth) {
        floor.no_magic = floor.layout.tiles.area().cells().collect();
        floor.items.push((floor.entrance, Item::one(dead.gift)));
    }
    floor
}

/// A floor of this size with its vaults and furnishings, and the room that those leave for all else.
fn lay_out<'a>(
    content: &'a Content,
    region: &RegionDef,
    at: RoadDepth,
    chosen: &[Id<VaultDef>],
    area: Area,
    rng: &mut Generator,
) -> (Blueprint, stock::Site<'a>) {
    let (depth, tiles) = (at.depth, &region.tiles);
    let vaults = vaults::site(content, chosen, area, rng);
    let reserved: Vec<_> = vaults.iter().map(|sited| sited.area).collect();
    let sketch = generators::sketch(region.generator, area, &reserved, rng);
    let mut floor = Blueprint::bare(sketch.paint(content, region, rng));
    let mut fixed = Grid::filled(area, false);

    let (entrance, exit) = ends(area, &sketch.rooms, &reserved, rng);
    let stairs_down = tiles
        .last_stairs
        .filter(|_| depth == region.last_depth)
        .unwrap_or(tiles.stairs_down);
    let has_lair = vaults
        .iter()
        .any(|it| content[it.vault].holds(&content.campaign.legend, &Glyph::StairsDown));
    let waystone = tiles
        .waystone
        .filter(|_| depth == content.head_of_region(depth));
    let beside = Cell::new(entrance.x + 1, entrance.y);
    for (cell, tile) in [
        (exit, (!has_lair).then_some(stairs_down)),
        (entrance, Some(tiles.stairs_up)),
        (beside, waystone),
    ] {
        if let Some(tile) = tile {
            floor.layout.tiles.set(cell, tile);
            fixed.set(cell, true);
        }
    }

    for &room in &sketch.rooms {
        let style = furnish::room(content, region, &mut floor.layout, room, entrance, rng);
        if style.is_some_and(|style| style.no_magic) {
            floor.no_magic.extend(room.cells());
        }
    }
    if region.dead_floor_at(depth).is_some_and(|it| it.lit) {
        floor.layout.daylit = Grid::filled(area, true);
    }
    let masonry = Masonry {
        wall: tiles.wall,
        floor: tiles.floor,
        stairs_down,
        sleepers: region.sleepers,
    };
    for sited in vaults {
        sited.set_down(content, masonry, at, &mut floor, &mut fixed, rng);
    }
    floor.entrance = entrance;
    connect::connect(content, tiles, &mut floor.layout, entrance, &fixed);

    furnish::patches(region, &mut floor.layout, &fixed, rng);
    bridges::build(content, region, &mut floor.layout, entrance, &fixed, rng);
    let site = stock::Site::survey(content, region, &floor.layout, &fixed, entrance);
    (floor, site)
}

/// The way in, well away from the vaults, and the way down, as far from that as it can be.
fn ends(floor: Area, rooms: &[Area], reserved: &[Area], rng: &mut Generator) -> (Cell, Cell) {
    let is_clear = |cell: &Cell| !reserved.iter().any(|vault| vault.grown(2).contains(*cell));
    let mut centres: Vec<_> = rooms
        .iter()
        .map(|room| room.centre())
        .filter(is_clear)
        .collect();
    centres.shuffle(rng);
    if centres.len() < 2 {
        // No plot comes this near the rim.
        centres = vec![
            Cell::new(1, 1),
            Cell::new(floor.width - 3, floor.height - 2),
        ];
    }
    let clearance = |cell: &Cell| {
        reserved
            .iter()
            .flat_map(|it| it.cells())
            .map(|it| it.steps_to(*cell))
            .fold(CLEAR_OF_VAULTS, i32::min)
    };
    let entrance = centres
        .iter()
        .copied()
        .max_by_key(clearance)
        .unwrap_or_default();
    let exit = centres
        .into_iter()
        .max_by_key(|&cell| entrance.squared_distance_to(cell));
    (entrance, exit.unwrap_or(entrance))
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
