//! A floor in outline, as each generator draws it, and the terrain that a region makes of that.

use bevy::prelude::*;

use crate::{
    content::{Content, RegionDef},
    engine::{Chance, Generator, Layout},
    grid::{Area, Cell, Direction, Grid},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Rock,
    Room,
    /// The rock beside a room, and at its corners.
    Wall,
    Corner,
    Doorway,
    Corridor,
    /// The region's water, lava or chasm.
    Hazard,
}

impl Ground {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Room | Self::Doorway | Self::Corridor)
    }
}

/// Its parts need not be connected yet.
pub struct Sketch {
    pub plan: Grid<Ground>,
    /// Where furniture, light and stairs go. The centre of each is open.
    pub rooms: Vec<Area>,
}

impl Sketch {
    pub fn solid(area: Area) -> Self {
        Self {
            plan: Grid::filled(area, Ground::Rock),
            rooms: Vec::new(),
        }
    }

    pub fn fill(&mut self, area: Area, with: Ground) {
        area.cells().for_each(|cell| self.plan.set(cell, with));
    }

    /// Opens a room, and walls it round.
    pub fn add_room(&mut self, room: Area) {
        for cell in room.grown(1).cells() {
            let in_column = room.contains(Cell::new(cell.x, room.corner.y));
            let in_row = room.contains(Cell::new(room.corner.x, cell.y));
            let planned = match (in_column, in_row) {
                (true, true) => Ground::Room,
                (false, false) => Ground::Corner,
                _ => Ground::Wall,
            };
            self.plan.set(cell, planned);
        }
        self.rooms.push(room);
    }

    /// Makes a cell walkable: a doorway in a wall, and a corridor in rock.
    pub fn breach(&mut self, cell: Cell) {
        match self.plan.get(cell) {
            Some(Ground::Rock | Ground::Corner) => self.plan.set(cell, Ground::Corridor),
            Some(Ground::Wall) => self.plan.set(cell, Ground::Doorway),
            _ => {}
        }
    }

    pub fn paint(&self, content: &Content, region: &RegionDef, rng: &mut Generator) -> Layout {
        let (area, tiles) = (self.plan.area(), &region.tiles);
        let mut layout = Layout {
            tiles: Grid::filled(area, tiles.wall),
            daylit: Grid::filled(area, false),
        };
        for (cell, planned) in self.plan.iter() {
            let tile = match planned {
                _ if !area.grown(-1).contains(cell) => tiles.rim.unwrap_or(tiles.wall),
                Ground::Rock | Ground::Wall | Ground::Corner => continue,
                Ground::Room => tiles.floor,
                Ground::Hazard => tiles.hazard.unwrap_or(tiles.floor),
                Ground::Doorway
                    if self.fits_door(cell) && Chance::percent(region.doors).roll(rng) =>
                {
                    let locked = content[tiles.door].locks_to.first().copied();
                    locked
                        .filter(|_| Chance::percent(region.locked).roll(rng))
                        .unwrap_or(tiles.door)
                }
                Ground::Doorway | Ground::Corridor => tiles.corridor,
            };
            layout.tiles.set(cell, tile);
        }
        layout
    }

    /// A door needs a wall on each side of it.
    fn fits_door(&self, cell: Cell) -> bool {
        let closed = |way| !self.plan.get(cell + way).is_some_and(Ground::is_open);
        (closed(Direction::North) && closed(Direction::South))
            || (closed(Direction::East) && closed(Direction::West))
    }
}
