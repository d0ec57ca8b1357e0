//! Terrain, and the regions built from it.

use serde::Deserialize;

use super::{
    Hazard, ItemDef, Light, MAX_VAULT_HEIGHT, MAX_VAULT_WIDTH, MonsterDef, Portal, SpriteFile,
};
use crate::{
    content::{
        Dice, Id, Rgb,
        bounds::{percent, rank, within},
    },
    grid::{Area, Cell},
};

/// An entry of `data/terrain.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainDef {
    pub name: String,
    /// What stands for it in the map of a scenario.
    #[serde(default)]
    pub symbol: Option<char>,
    /// Each cell draws one of these; repeat one to make it commoner.
    pub sprites: Vec<Id<SpriteFile>>,
    /// Makes it a wall, and is drawn instead wherever the cell to the south is not one.
    #[serde(default)]
    pub faces: Vec<Id<SpriteFile>>,
    /// Without this it takes the region's colour for walls or floors.
    #[serde(default)]
    pub colour: Option<Rgb>,
    /// It is drawn over the region's floor.
    #[serde(default)]
    pub stands: bool,
    /// It stops creatures and missiles.
    #[serde(default)]
    pub solid: bool,
    /// It stops sight and light.
    #[serde(default)]
    pub opaque: bool,
    /// Steps in it are twice as loud, and leave no scent.
    #[serde(default)]
    pub wet: bool,
    #[serde(default)]
    pub light: Option<Light>,
    #[serde(default)]
    pub opens_to: Option<Id<TerrainDef>>,
    #[serde(default)]
    pub closes_to: Option<Id<TerrainDef>>,
    /// What bashing leaves, where that is not what it opens to.
    #[serde(default)]
    pub breaks_to: Option<Id<TerrainDef>>,
    /// What locking makes of it, for ever better burglars.
    #[serde(default)]
    pub locks_to: Vec<Id<TerrainDef>>,
    #[serde(default)]
    pub bars_to: Option<Id<TerrainDef>>,
    #[serde(default)]
    pub lock: Option<Lock>,
    /// What rock remover leaves of it.
    #[serde(default)]
    pub digs_to: Option<Id<TerrainDef>>,
    /// Nothing passes through it.
    #[serde(default)]
    pub warded: bool,
    #[serde(default)]
    pub hazard: Option<Hazard>,
    #[serde(default)]
    pub stairs: Option<Stairs>,
    #[serde(default)]
    pub portal: Option<Portal>,
}

impl TerrainDef {
    /// Whether someone who can open doors can get through unharmed.
    pub fn is_passable(&self) -> bool {
        self.hazard.is_none() && (!self.solid || self.opens_to.is_some())
    }

    /// Whether anyone can stand on it unharmed.
    pub fn is_ground(&self) -> bool {
        !self.solid && self.hazard.is_none()
    }

    /// Whether it is such stairs, or what stands for them in another world.
    pub fn leads(&self, way: Stairs) -> bool {
        let portal = if way == Stairs::Up {
            Portal::Back
        } else {
            Portal::Onward
        };
        self.stairs == Some(way) || self.portal == Some(portal)
    }

    pub fn is_wall(&self) -> bool {
        !self.faces.is_empty()
    }
}

/// What holds a door fast.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    #[serde(deserialize_with = "rank")]
    pub strength: i32,
    /// It can only be bashed.
    #[serde(default)]
    pub barred: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Stairs {
    Up,
    Down,
}

/// An entry of `data/regions.ron`: a run of floors that look and are built alike.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionDef {
    pub name: String,
    /// It holds every floor from the end of the region above down to this one.
    #[serde(deserialize_with = "rank")]
    pub last_depth: i32,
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
