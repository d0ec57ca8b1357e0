//! A value for every cell of a map.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Area, Cell};

/// The longest side of any map.
pub const MAX_SIDE: i32 = 256;

/// A rectangle of values. Reading outside it gives `None`, and writing there does nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// A grid that covers `area`, whose corner is the origin.
    pub fn filled(area: Area, value: T) -> Self {
        let values = vec![value; (area.width * area.height) as usize];
        Self {
            width: area.width,
            height: area.height,
            values,
        }
    }

    pub fn area(&self) -> Area {
        Area::new(Cell::default(), self.width, self.height)
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.index(cell).map(|index| self.values[index])
    }

    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index(cell) {
            self.values[index] = value;
        }
    }

    /// Row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The first cell, row by row, whose value is wanted.
    pub fn find(&self, is_wanted: impl Fn(T) -> bool) -> Option<Cell> {
        let index = self.values.iter().position(|&value| is_wanted(value))? as i32;
        Some(Cell::new(index % self.width, index / self.width))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        self.area().cells().zip(self.values.iter().copied())
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        let values = self.values.iter().copied().map(convert).collect();
        Grid {
            width: self.width,
            height: self.height,
            values,
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        // Every search and view comes through here. Unsigned, a negative is just too large.
        let is_inside = (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32;
        is_inside.then(|| (cell.y * self.width + cell.x) as usize)
    }
}

impl Grid<bool> {
    /// Whether `cell` is inside the grid and marked.
    pub fn has(&self, cell: Cell) -> bool {
        self.get(cell) == Some(true)
    }
}

/// How a grid is stored: runs of equal values, row by row.
#[derive(Serialize, Deserialize)]
struct Runs<T> {
    width: i32,
    height: i32,
    runs: Vec<(u32, T)>,
}

impl<T: Copy + PartialEq + Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let runs = self
            .values
            .chunk_by(PartialEq::eq)
            .map(|run| (run.len() as u32, run[0]));
        Runs {
            width: self.width,
            height: self.height,
            runs: runs.collect(),
        }
        .serialize(serializer)
    }
}

impl<'de, T: Copy + Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Runs {
            width,
            height,
            runs,
        } = Runs::<T>::deserialize(deserializer)?;
        let sides = 1..=MAX_SIDE;
        let cells: i64 = runs.iter().map(|&(length, _)| i64::from(length)).sum();
        if !sides.contains(&width) || !sides.contains(&height) || cells != i64::from(width * height)
        {
            return Err(D::Error::custom(format!(
                "a map of {width} by {height} cannot hold {cells} cells"
            )));
        }
        let expand = |(length, value)| std::iter::repeat_n(value, length as usize);
        Ok(Self {
            width,
            height,
            values: runs.into_iter().flat_map(expand).collect(),
        })
    }
}
