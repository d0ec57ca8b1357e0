//! The regions of the dungeon, and how their floors are built.

use serde::Deserialize;

use super::{ItemDef, MAX_VAULT_HEIGHT, MAX_VAULT_WIDTH, MonsterDef, TerrainDef};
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
    /// The percent of monsters able to sleep that start asleep.
    #[serde(deserialize_with = "percent")]
    pub sleepers: i32,
    #[serde(default)]
    pub dead_floor: Option<DeadFloor>,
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
}

impl RegionDef {
    pub fn scenery(&self) -> Scenery<'_> {
        Scenery {
            name: &self.name,
            floor: self.tiles.floor,
            wall_colour: self.wall_colour,
            floor_colour: self.floor_colour,
            daylight: self.daylight,
        }
    }

    pub fn area(&self) -> Area {
        Area::new(Cell::default(), self.width, self.height)
    }

    /// The places for vaults. Each fits the largest, with room to tunnel round it.
    pub fn plots(&self) -> Vec<Area> {
        let inside = self.area().grown(-2);
        let lattice = Area::new(
            Cell::default(),
            inside.width / (MAX_VAULT_WIDTH + 2),
            inside.height / (MAX_VAULT_HEIGHT + 2),
        );
        let (width, height) = (inside.width / lattice.width, inside.height / lattice.height);
        let plot = |Cell { x, y }| {
            Area::new(Cell::new(2 + x * width, 2 + y * height), width, height).grown(-1)
        };
        lattice.cells().map(plot).collect()
    }

    pub fn dead_floor_at(&self, depth: i32) -> Option<&DeadFloor> {
        self.dead_floor
            .as_ref()
            .filter(|floor| floor.depth == depth)
    }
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
