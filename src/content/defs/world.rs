//! The regions of the dungeon, and how their floors are built.

use std::borrow::Cow;

use serde::Deserialize;

use super::{
    Habitat, ItemDef, MAX_QUALITY, MAX_VAULT_HEIGHT, MAX_VAULT_WIDTH, MonsterDef, PropertyDef,
    Pursuer, TerrainDef, VaultDef,
};
use crate::{
    content::{
        Dice, Id, Rgb,
        bounds::{percent, rank, within},
    },
    grid::{Area, Cell},
};

/// An entry of `data/regions.ron`: a run of floors that look and are built alike.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionDef {
    pub name: String,
    /// It holds every floor from the end of the region above down to this one.
    #[serde(deserialize_with = "rank")]
    pub last_depth: i32,
    /// It has the depths of that region, and the player chooses between the two.
    #[serde(default)]
    pub beside: Option<Id<RegionDef>>,
    /// It has the depths of that region, which is never played.
    #[serde(default)]
    pub instead_of: Option<Id<RegionDef>>,
    /// What it asks and what it pays, for a player who has a choice of regions.
    #[serde(default)]
    pub omen: Option<String>,
    #[serde(deserialize_with = "within::<_, 30, 200>")]
    pub width: i32,
    #[serde(deserialize_with = "within::<_, 20, 200>")]
    pub height: i32,
    pub generator: Architecture,
    pub tiles: RegionTiles,
    pub wall_colour: Rgb,
    pub floor_colour: Rgb,
    /// The colour of the light in lit rooms.
    pub daylight: Rgb,
    /// The percent of doorways that have a door.
    #[serde(deserialize_with = "percent")]
    pub doors: i32,
    /// The percent of doors that are locked.
    #[serde(default, deserialize_with = "percent")]
    pub locked: i32,
    /// Each room takes one of these.
    pub rooms: Vec<RoomStyle>,
    /// Ground that lies anywhere on the floor, in rooms and corridors alike.
    #[serde(default)]
    pub patches: Vec<Patch>,
    /// At most this many bridges cross its hazards. None is ever the only way.
    #[serde(default)]
    pub bridges: Dice,
    /// About how many monsters and how many items a floor has.
    pub monsters: Dice,
    pub items: Dice,
    /// How many piles of gold and how many vaults it has.
    #[serde(default)]
    pub gold: Dice,
    #[serde(default)]
    pub vaults: Dice,
    /// Who holds its last floor. The seal cannot be mended while the last of these lives.
    #[serde(default)]
    pub boss: Option<Id<MonsterDef>>,
    /// The percent of its `monsters` that the last floor does without, since the boss is danger enough.
    #[serde(default, deserialize_with = "percent")]
    pub fewer_on_last_floor: i32,
    /// The percent of monsters able to sleep that start asleep.
    #[serde(deserialize_with = "percent")]
    pub sleepers: i32,
    #[serde(default)]
    pub dead_floor: Option<DeadFloor>,
    /// Its ordinary monsters and its common vaults are only those that belong to it.
    #[serde(default)]
    pub secluded: bool,
    #[serde(default)]
    pub pursuer: Option<Pursuer>,
    #[serde(default)]
    pub spoils: Option<Spoils>,
}

/// What a region does to every piece of gear that is found in it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spoils {
    #[serde(deserialize_with = "within::<_, 0, MAX_QUALITY>")]
    pub quality: i32,
    /// Each piece has one of those that fit it.
    pub properties: Vec<Id<PropertyDef>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub terrain: Id<TerrainDef>,
    pub count: Dice,
    /// In cells.
    pub size: Dice,
}

/// How the floors of a region are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Architecture {
    Rooms,
    Caves,
    Crypts,
    Halls,
    Isles,
    Streets,
    Spans,
    Ruins,
    Thickets,
}

/// One floor of a region on which nobody can touch the Source.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeadFloor {
    #[serde(deserialize_with = "rank")]
    pub depth: i32,
    /// These three take the place of the region's.
    pub name: String,
    pub generator: Architecture,
    pub monsters: Dice,
    /// It lies where the player comes in.
    pub gift: Id<ItemDef>,
    /// Each of those down to `sleepers` takes the place of the region's, if it is given.
    #[serde(default)]
    pub tiles: Option<RegionTiles>,
    #[serde(default)]
    pub rooms: Option<Vec<RoomStyle>>,
    #[serde(default)]
    pub patches: Option<Vec<Patch>>,
    #[serde(default)]
    pub wall_colour: Option<Rgb>,
    #[serde(default)]
    pub floor_colour: Option<Rgb>,
    #[serde(default)]
    pub daylight: Option<Rgb>,
    #[serde(default)]
    pub doors: Option<u8>,
    #[serde(default)]
    pub locked: Option<u8>,
    #[serde(default)]
    pub sleepers: Option<u8>,
    /// All of it is in daylight, but for its vaults, which have their own light.
    #[serde(default)]
    pub lit: bool,
    /// If there are any, they are its only ordinary monsters. Each has its weight.
    #[serde(default)]
    pub inhabitants: Vec<(u8, Id<MonsterDef>)>,
    /// If there are any, it has them all, and none of the region's common ones.
    #[serde(default)]
    pub vaults: Vec<Id<VaultDef>>,
}

impl RegionDef {
    /// How many of so many monsters the floor at this depth gets.
    pub fn thinned_at(&self, depth: i32, monsters: i32) -> i32 {
        match depth == self.last_depth {
            true => monsters * (100 - self.fewer_on_last_floor) / 100,
            false => monsters,
        }
    }

    pub fn scenery_at(&self, depth: i32) -> Scenery<'_> {
        let dead = self.dead_floor_at(depth);
        Scenery {
            name: dead.map_or(&self.name, |it| &it.name),
            floor: dead
                .and_then(|it| it.tiles.as_ref())
                .unwrap_or(&self.tiles)
                .floor,
            wall_colour: dead
                .and_then(|it| it.wall_colour)
                .unwrap_or(self.wall_colour),
            floor_colour: dead
                .and_then(|it| it.floor_colour)
                .unwrap_or(self.floor_colour),
            daylight: dead.and_then(|it| it.daylight).unwrap_or(self.daylight),
        }
    }

    /// The region as its floor at this depth is built.
    pub fn as_built_at(&self, depth: i32) -> Cow<'_, Self> {
        let Some(dead) = self.dead_floor_at(depth).cloned() else {
            return Cow::Borrowed(self);
        };
        let own = self.clone();
        Cow::Owned(Self {
            generator: dead.generator,
            monsters: dead.monsters,
            tiles: dead.tiles.unwrap_or(own.tiles),
            rooms: dead.rooms.unwrap_or(own.rooms),
            patches: dead.patches.unwrap_or(own.patches),
            doors: dead.doors.map_or(own.doors, i32::from),
            locked: dead.locked.map_or(own.locked, i32::from),
            sleepers: dead.sleepers.map_or(own.sleepers, i32::from),
            ..own
        })
    }

    /// Whether a monster or a common vault of this habitat may be drawn for it. `id` is its own.
    pub fn draws_from(&self, id: Id<Self>, found: Habitat) -> bool {
        found.region.map_or(!self.secluded, |it| it == id)
    }

    /// The sizes that a floor may have, from the usual one to the widest.
    pub fn areas(&self) -> [Area; 4] {
        std::array::from_fn(|step| {
            Area::new(
                Cell::default(),
                self.width + WIDENING * step as i32,
                self.height,
            )
        })
    }

    pub fn dead_floor_at(&self, depth: i32) -> Option<&DeadFloor> {
        self.dead_floor
            .as_ref()
            .filter(|floor| floor.depth == depth)
    }
}

/// How much wider a floor is made when it is too cramped. Three such steps add a column of plots.
const WIDENING: i32 = 6;
/// No plot comes this near the edge of a floor.
const PLOT_RIM: i32 = 2;
/// A plot fits the largest vault, with room to tunnel round it.
const PLOT_WIDTH: i32 = MAX_VAULT_WIDTH + 2;
const PLOT_HEIGHT: i32 = MAX_VAULT_HEIGHT + 2;

/// The places for vaults on a floor of this size.
pub fn vault_plots(floor: Area) -> Vec<Area> {
    let inside = floor.grown(-PLOT_RIM);
    let lattice = Area::new(
        Cell::default(),
        inside.width / PLOT_WIDTH,
        inside.height / PLOT_HEIGHT,
    );
    let (width, height) = (inside.width / lattice.width, inside.height / lattice.height);
    let plot = |Cell { x, y }| {
        let corner = Cell::new(PLOT_RIM + x * width, PLOT_RIM + y * height);
        Area::new(corner, width, height).grown(-1)
    };
    lattice.cells().map(plot).collect()
}

/// What a floor is called, and the colours that it is drawn in.
#[derive(Clone, Copy, Debug)]
pub struct Scenery<'a> {
    pub name: &'a str,
    pub floor: Id<TerrainDef>,
    pub wall_colour: Rgb,
    pub floor_colour: Rgb,
    pub daylight: Rgb,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionTiles {
    pub wall: Id<TerrainDef>,
    /// Takes the place of the wall round the rim of the floor.
    #[serde(default)]
    pub rim: Option<Id<TerrainDef>>,
    pub floor: Id<TerrainDef>,
    pub corridor: Id<TerrainDef>,
    pub door: Id<TerrainDef>,
    pub stairs_down: Id<TerrainDef>,
    pub stairs_up: Id<TerrainDef>,
    /// Takes the place of the stairs down on the region's last floor.
    #[serde(default)]
    pub last_stairs: Option<Id<TerrainDef>>,
    /// What its rivers, channels and moats are.
    #[serde(default)]
    pub hazard: Option<Id<TerrainDef>>,
    /// Stands beside the stairs up on its first floor.
    #[serde(default)]
    pub waystone: Option<Id<TerrainDef>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomStyle {
    #[serde(deserialize_with = "rank")]
    pub weight: i32,
    /// The whole room is lit, with or without lamps.
    #[serde(default)]
    pub lit: bool,
    /// Nobody can touch the Source in it. The way in is never such a room.
    #[serde(default)]
    pub no_magic: bool,
    #[serde(default)]
    pub furnishings: Vec<Furnishing>,
}

/// A way of placing terrain in a room. Nothing is placed where it would cut off a path.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Furnishing {
    /// One step in from two opposite corners, or from all four in a large room.
    Corners(Id<TerrainDef>),
    /// In two rows along the room.
    Rows(Id<TerrainDef>),
    Centre(Id<TerrainDef>),
    /// On this many random cells.
    Scatter(Id<TerrainDef>, Dice),
    /// In one patch of this many cells.
    Pool(Id<TerrainDef>, Dice),
}
