//! The live floor: its terrain, who stands where, and what lights it.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::Position;
use crate::{
    content::{Content, Id, Light, TerrainDef},
    grid::{Area, Cell, DistanceMap, Grid, field_of_view},
};

/// The part of a [`Map`] that is saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layout {
    pub tiles: Grid<Id<TerrainDef>>,
    /// Cells that are lit with no lamp.
    pub daylit: Grid<bool>,
}

/// The terrain of the live floor. Everything outside it is solid rock.
#[derive(Resource, Clone, Debug)]
pub struct Map {
    layout: Layout,
    /// The facts that inner loops ask for, looked up once.
    footing: Grid<Footing>,
}

#[derive(Clone, Copy, Debug)]
struct Footing {
    solid: bool,
    opaque: bool,
    passable: bool,
}

impl From<&TerrainDef> for Footing {
    fn from(terrain: &TerrainDef) -> Self {
        Self {
            solid: terrain.solid,
            opaque: terrain.opaque,
            passable: terrain.is_passable(),
        }
    }
}

impl Map {
    pub fn new(layout: Layout, content: &Content) -> Self {
        Self {
            footing: layout.tiles.map(|tile| Footing::from(&content[tile])),
            layout,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn area(&self) -> Area {
        self.footing.area()
    }

    pub fn tile(&self, cell: Cell) -> Option<Id<TerrainDef>> {
        self.layout.tiles.get(cell)
    }

    pub fn terrain<'a>(&self, cell: Cell, content: &'a Content) -> Option<&'a TerrainDef> {
        self.tile(cell).map(|tile| &content[tile])
    }

    pub fn set_tile(&mut self, cell: Cell, tile: Id<TerrainDef>, content: &Content) {
        self.layout.tiles.set(cell, tile);
        self.footing.set(cell, Footing::from(&content[tile]));
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.footing.get(cell).is_none_or(|footing| footing.solid)
    }

    pub fn is_opaque(&self, cell: Cell) -> bool {
        self.footing.get(cell).is_none_or(|footing| footing.opaque)
    }

    /// Open ground, or a door.
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.footing
            .get(cell)
            .is_some_and(|footing| footing.passable)
    }

    /// Calls `reveal` for each cell with a line of sight to `origin`.
    pub fn view_from(&self, origin: Cell, radius: i32, reveal: impl FnMut(Cell)) {
        field_of_view(origin, radius, |cell| self.is_opaque(cell), reveal);
    }

    /// The steps to each cell from `origin`, through doors.
    pub fn steps_from(&self, origin: Cell) -> DistanceMap {
        DistanceMap::unlimited(self.area(), [origin], |cell| self.is_passable(cell))
    }
}

/// The living creature on each cell.
#[derive(Resource, Debug)]
pub struct Occupancy(pub Grid<Option<Entity>>);

impl Occupancy {
    pub fn at(&self, cell: Cell) -> Option<Entity> {
        self.0.get(cell).flatten()
    }
}

/// Moves creatures, keeping [`Position`] and [`Occupancy`] in step.
#[derive(SystemParam)]
pub struct Mover<'w, 's> {
    pub map: Res<'w, Map>,
    pub occupancy: ResMut<'w, Occupancy>,
    positions: Query<'w, 's, &'static mut Position>,
}

impl Mover<'_, '_> {
    pub fn cell_of(&self, creature: Entity) -> Option<Cell> {
        self.positions.get(creature).ok().map(|position| position.0)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        !self.map.is_solid(cell) && self.occupancy.at(cell).is_none()
    }

    /// Moves `creature` to `cell` if that is free, and says whether it was.
    pub fn move_to(&mut self, creature: Entity, cell: Cell) -> bool {
        if self.is_free(cell)
            && let Ok(mut position) = self.positions.get_mut(creature)
        {
            self.occupancy.0.set(position.0, None);
            self.occupancy.0.set(cell, Some(creature));
            position.0 = cell;
            return true;
        }
        false
    }
}

/// A light that a spell left on the floor.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lamp(pub Light);

/// Every light on the floor, and the cells that they reach. Derived, never saved.
#[derive(Resource, Debug, Default)]
pub struct Lighting {
    /// The lights of the terrain.
    pub fixed: Vec<(Cell, Light)>,
    /// Those of creatures and spells.
    pub moving: Vec<(Cell, Light)>,
    /// Daylight and the fixed lights, which change only with the map.
    pub always_lit: Grid<bool>,
    pub lit: Grid<bool>,
}
