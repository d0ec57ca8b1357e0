//! Positions, directions and rectangles.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A square of the map. `x` grows eastwards and `y` southwards.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "(i16, i16)", into = "(i32, i32)")]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// How many moves apart two cells are on an open floor.
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The straight-line distance, rounded, so that ranges are circles.
    pub fn distance_to(self, other: Self) -> i32 {
        // A square root is the same on every machine, and never falls on a half.
        ((self.squared_distance_to(other) as f64).sqrt() + 0.5) as i32
    }

    /// Whether [`Self::distance_to`] is at most `radius`, with no root taken.
    pub(crate) fn is_within(self, radius: i32, other: Self) -> bool {
        let radius = i64::from(radius);
        radius >= 0 && self.squared_distance_to(other) <= radius * radius + radius
    }

    pub(crate) fn squared_distance_to(self, other: Self) -> i64 {
        i64::from(self.x - other.x).pow(2) + i64::from(self.y - other.y).pow(2)
    }

    /// The nearest cell that a file can name.
    pub(crate) fn bounded(self) -> Self {
        let bound = |along: i32| along.clamp(i16::MIN.into(), i16::MAX.into());
        Self::new(bound(self.x), bound(self.y))
    }

    /// The nearest of some cells; the first of equals.
    pub(crate) fn nearest(self, cells: impl Iterator<Item = Self>) -> Option<Self> {
        cells.min_by_key(|&cell| self.squared_distance_to(cell))
    }

    pub(crate) fn neighbours(self) -> impl Iterator<Item = Self> + Clone {
        Direction::ALL.into_iter().map(move |way| self + way)
    }

    /// The nearest of the eight compass directions, or `None` for the same cell.
    pub(crate) fn direction_to(self, other: Self) -> Option<Direction> {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        // An axis counts once it is more than about 22° of the bearing.
        let lean = |along: i32, across: i32| {
            along.signum() * i32::from(along.abs() * 5 > across.abs() * 2)
        };
        let offset = (lean(dx, dy), lean(dy, dx));
        Direction::ALL
            .into_iter()
            .find(|way| way.offset() == offset)
    }

    /// Every cell within `radius`, row by row.
    pub(crate) fn disc(self, radius: i32) -> impl Iterator<Item = Self> {
        let corner = Self::new(self.x - radius, self.y - radius);
        Area::new(corner, 2 * radius + 1, 2 * radius + 1)
            .cells()
            .filter(move |&cell| self.is_within(radius, cell))
    }
}

// Files give 16-bit coordinates, so that no arithmetic on a cell can overflow.
impl From<(i16, i16)> for Cell {
    fn from((x, y): (i16, i16)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl Add<Direction> for Cell {
    type Output = Self;

    fn add(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x + dx, self.y + dy)
    }
}

impl Sub<Direction> for Cell {
    type Output = Self;

    fn sub(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x - dx, self.y - dy)
    }
}

/// One of the eight ways to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "compass points explain themselves")]
pub enum Direction {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Direction {
    /// Straight steps come first, so that they win ties.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
    ];

    pub(crate) const fn offset(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
            Self::NorthEast => (1, -1),
            Self::SouthEast => (1, 1),
            Self::SouthWest => (-1, 1),
            Self::NorthWest => (-1, -1),
        }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub corner: Cell,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn new(corner: Cell, width: i32, height: i32) -> Self {
        Self {
            corner,
            width,
            height,
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (0..self.width).contains(&(cell.x - self.corner.x))
            && (0..self.height).contains(&(cell.y - self.corner.y))
    }

    pub fn centre(self) -> Cell {
        Cell::new(
            self.corner.x + self.width / 2,
            self.corner.y + self.height / 2,
        )
    }

    /// The same rectangle with `margin` more cells on every side; negative shrinks it.
    pub fn grown(self, margin: i32) -> Self {
        let corner = Cell::new(self.corner.x - margin, self.corner.y - margin);
        Self::new(corner, self.width + 2 * margin, self.height + 2 * margin)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.corner.x < other.corner.x + other.width
            && other.corner.x < self.corner.x + self.width
            && self.corner.y < other.corner.y + other.height
            && other.corner.y < self.corner.y + self.height
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Cell { x: left, y: top } = self.corner;
        (top..top + self.height)
            .flat_map(move |y| (left..left + self.width).map(move |x| Cell::new(x, y)))
    }
}
