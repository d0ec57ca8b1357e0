//! The live floor: its terrain, who stands where, and what lights it.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::Position;
use crate::{
    content::{Content, HazardKind, Id, Light, Stairs, TerrainDef},
    grid::{Area, Cell, DistanceMap, Grid, field_of_view, ray},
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
    /// These two are kept up cell by cell, so that a fire costs nothing for the rest of the floor.
    active: BTreeSet<Cell>,
    lights: BTreeMap<Cell, Light>,
}

#[derive(Clone, Copy, Debug)]
struct Footing {
    solid: bool,
    opaque: bool,
    hides: bool,
    passable: bool,
    warded: bool,
    hazard: Option<HazardKind>,
}

/// What a creature can get through. The default is a walker with no hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gait {
    /// By handle or by force.
    pub opens_doors: bool,
    pub passes_walls: bool,
    pub flies: bool,
    pub swims: bool,
    pub fireproof: bool,
}

impl Gait {
    pub fn is_safe_in(self, hazard: HazardKind) -> bool {
        self.flies
            || match hazard {
                HazardKind::Water => self.swims,
                HazardKind::Lava | HazardKind::Fire => self.fireproof,
                HazardKind::Chasm => false,
            }
    }
}

impl From<&TerrainDef> for Footing {
    fn from(terrain: &TerrainDef) -> Self {
        Self {
            solid: terrain.solid,
            opaque: terrain.opaque,
            hides: terrain.hides,
            passable: terrain.is_passable(),
            warded: terrain.warded,
            hazard: terrain.hazard_kind(),
        }
    }
}

impl Map {
    pub fn new(layout: Layout, content: &Content) -> Self {
        let terrain = || {
            layout
                .tiles
                .iter()
                .map(|(cell, tile)| (cell, &content[tile]))
        };
        Self {
            footing: layout.tiles.map(|tile| Footing::from(&content[tile])),
            active: terrain()
                .filter(|it| it.1.is_active())
                .map(|it| it.0)
                .collect(),
            lights: terrain()
                .filter_map(|(cell, it)| Some((cell, it.light?)))
                .collect(),
            layout,
        }
    }

    /// The cells whose terrain does something by itself, in order.
    pub fn active(&self) -> impl Iterator<Item = (Cell, Id<TerrainDef>)> {
        self.active
            .iter()
            .filter_map(|&cell| Some((cell, self.tile(cell)?)))
    }

    pub fn lights(&self) -> impl Iterator<Item = (Cell, Light)> {
        self.lights.iter().map(|(&cell, &light)| (cell, light))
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
        match content[tile].is_active() {
            true => self.active.insert(cell),
            false => self.active.remove(&cell),
        };
        match content[tile].light {
            Some(light) => self.lights.insert(cell, light),
            None => self.lights.remove(&cell),
        };
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.footing.get(cell).is_none_or(|footing| footing.solid)
    }

    pub fn is_opaque(&self, cell: Cell) -> bool {
        self.footing.get(cell).is_none_or(|footing| footing.opaque)
    }

    pub fn hides(&self, cell: Cell) -> bool {
        self.footing.get(cell).is_some_and(|footing| footing.hides)
    }

    /// Whether something that lands on a cell stays there.
    pub fn holds_items(&self, cell: Cell) -> bool {
        !self.is_solid(cell) && matches!(self.hazard(cell), None | Some(HazardKind::Fire))
    }

    /// The steps to each cell from the way in or on, once any fire has burnt out. `None` on a floor with neither.
    pub fn steps_from_stairs(&self, content: &Content) -> Option<DistanceMap> {
        let leads = |way| self.layout.tiles.find(|tile| content[tile].leads(way));
        let stairs = leads(Stairs::Up).or_else(|| leads(Stairs::Down))?;
        let is_open = |cell| {
            self.tile(cell)
                .is_some_and(|it| content[content.settled(it)].is_passable())
        };
        Some(DistanceMap::unlimited(self.area(), [stairs], is_open))
    }

    pub fn hazard(&self, cell: Cell) -> Option<HazardKind> {
        self.footing.get(cell)?.hazard
    }

    /// Open, and safe for anyone to stand on.
    pub fn is_ground(&self, cell: Cell) -> bool {
        self.footing
            .get(cell)
            .is_some_and(|footing| footing.passable && !footing.solid)
    }

    /// Whether a creature could not enter a cell if it tried.
    pub fn stops(&self, cell: Cell, gait: Gait) -> bool {
        self.footing
            .get(cell)
            .is_none_or(|footing| footing.solid && (footing.warded || !gait.passes_walls))
    }

    /// Whether a creature can enter a cell, and come to no harm.
    pub fn admits(&self, cell: Cell, gait: Gait) -> bool {
        !self.stops(cell, gait)
            && self
                .hazard(cell)
                .is_none_or(|hazard| gait.is_safe_in(hazard))
    }

    /// Whether a creature's way can lie through a cell, doors included.
    pub fn leads_through(&self, cell: Cell, gait: Gait) -> bool {
        self.admits(cell, gait) || (gait.opens_doors && self.is_passable(cell))
    }

    fn ground(&self) -> impl Iterator<Item = Cell> {
        self.area().cells().filter(|&cell| self.is_ground(cell))
    }

    /// The ground nearest someone, who may be wading, aloft or in a wall.
    pub fn shore_near(&self, walker: Cell) -> Cell {
        match self.is_ground(walker) {
            true => walker,
            false => walker.nearest(self.ground()).unwrap_or(walker),
        }
    }

    pub fn steps_from_shore(&self, walker: Cell) -> DistanceMap {
        self.steps_from(self.shore_near(walker))
    }

    /// The ground nearest `cell` that someone on `walker` can get to.
    pub fn within_reach(&self, cell: Cell, walker: Cell) -> Cell {
        let steps = self.steps_from_shore(walker);
        cell.nearest(self.ground().filter(|&cell| steps.get(cell).is_some()))
            .unwrap_or(walker)
    }

    /// Safe ground, or a door.
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.footing
            .get(cell)
            .is_some_and(|footing| footing.passable)
    }

    /// Calls `reveal` for each cell with a line of sight to `origin`.
    pub fn view_from(&self, origin: Cell, radius: i32, reveal: impl FnMut(Cell)) {
        field_of_view(origin, radius, |cell| self.is_opaque(cell), reveal);
    }

    /// Adds the cells that some lights reach to those that are `lit` already.
    pub fn lit_by(&self, lights: &[(Cell, Light)], mut lit: Grid<bool>) -> Grid<bool> {
        for &(origin, light) in lights {
            self.view_from(origin, light.radius, |cell| lit.set(cell, true));
        }
        lit
    }

    /// Whether nothing opaque lies between two cells that are within `range`.
    pub fn has_line_of_sight(&self, from: Cell, to: Cell, range: i32) -> bool {
        let between = (from.steps_to(to) as usize).saturating_sub(1);
        from.is_within(range, to)
            && ray(from, to, |cell| self.is_opaque(cell))
                .take(between)
                .all(|cell| !self.is_opaque(cell))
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

    /// Safe ground with nobody on it.
    pub fn is_free(&self, map: &Map, cell: Cell) -> bool {
        map.is_ground(cell) && self.at(cell).is_none()
    }

    /// The free cells at least so many `steps` away, or else the farthest that there are.
    pub fn far_cells(&self, map: &Map, steps: &DistanceMap, at_least: i32) -> Vec<Cell> {
        let is_open = |&cell: &Cell| self.is_free(map, cell) && steps.get(cell).is_some();
        let mut cells: Vec<_> = map.area().cells().filter(is_open).collect();
        let farthest = cells.iter().filter_map(|&cell| steps.get(cell)).max();
        cells.retain(|&cell| steps.get(cell) >= farthest.min(Some(at_least)));
        cells
    }
}

/// Moves creatures, keeping each [`Position`] in step with the record of who is on which cell.
#[derive(SystemParam)]
pub struct Mover<'w, 's> {
    pub(crate) map: Res<'w, Map>,
    pub(crate) occupancy: ResMut<'w, Occupancy>,
    positions: Query<'w, 's, &'static mut Position>,
}

impl Mover<'_, '_> {
    /// Where a creature stands.
    pub fn cell_of(&self, creature: Entity) -> Option<Cell> {
        self.positions.get(creature).ok().map(|position| position.0)
    }

    /// Whether a cell is open, with nobody on it.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.occupancy.is_free(&self.map, cell)
    }

    /// Has two creatures change places.
    pub fn swap(&mut self, one: Entity, other: Entity) {
        if let Ok([mut first, mut second]) = self.positions.get_many_mut([one, other]) {
            std::mem::swap(&mut *first, &mut *second);
            self.occupancy.0.set(first.0, Some(one));
            self.occupancy.0.set(second.0, Some(other));
        }
    }

    /// Moves `creature` to `cell` if nobody is there, and says whether it did.
    pub fn move_to(&mut self, creature: Entity, cell: Cell) -> bool {
        if self.occupancy.0.get(cell) == Some(None)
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
