//! Symmetric shadowcasting: one open cell sees another exactly when that one sees it.

use super::Cell;

/// Calls `reveal` for every cell in view of `origin`, possibly more than once.
///
/// An open cell is in view when its centre is; an opaque one when any of it is.
pub fn field_of_view(
    origin: Cell,
    radius: i32,
    is_opaque: impl Fn(Cell) -> bool,
    mut reveal: impl FnMut(Cell),
) {
    reveal(origin);
    for outward in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
        let mut quadrant = Quadrant {
            origin,
            outward,
            radius,
            is_opaque: &is_opaque,
            reveal: &mut reveal,
        };
        quadrant.scan(1, Slope { rise: -1, run: 1 }, Slope { rise: 1, run: 1 });
    }
}

/// The cells of [`field_of_view`], sorted, each once.
pub fn cells_in_view(origin: Cell, radius: i32, is_opaque: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(64);
    field_of_view(origin, radius, is_opaque, |cell| cells.push(cell));
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Columns per row, as an exact fraction with a positive `run`.
#[derive(Clone, Copy)]
struct Slope {
    rise: i32,
    run: i32,
}

impl Slope {
    /// The slope that grazes the near edge of a cell.
    fn before(row: i32, column: i32) -> Self {
        Self {
            rise: 2 * column - 1,
            run: 2 * row,
        }
    }

    fn first_column(self, row: i32) -> i32 {
        (2 * row * self.rise + self.run).div_euclid(2 * self.run)
    }

    fn last_column(self, row: i32) -> i32 {
        -(self.run - 2 * row * self.rise).div_euclid(2 * self.run)
    }
}

struct Quadrant<'a, O, R> {
    origin: Cell,
    outward: (i32, i32),
    radius: i32,
    is_opaque: &'a O,
    reveal: &'a mut R,
}

impl<O: Fn(Cell) -> bool, R: FnMut(Cell)> Quadrant<'_, O, R> {
    fn cell(&self, row: i32, column: i32) -> Cell {
        let (dx, dy) = self.outward;
        Cell::new(
            self.origin.x + dx * row + dy * column,
            self.origin.y + dy * row + dx * column,
        )
    }

    fn scan(&mut self, row: i32, mut start: Slope, end: Slope) {
        if row > self.radius {
            return;
        }
        let mut previous_opaque = None;
        for column in start.first_column(row)..=end.last_column(row) {
            let cell = self.cell(row, column);
            let opaque = (self.is_opaque)(cell);
            let centre_in_view =
                column * start.run >= row * start.rise && column * end.run <= row * end.rise;
            if (opaque || centre_in_view) && self.origin.is_within(self.radius, cell) {
                (self.reveal)(cell);
            }
            match (previous_opaque, opaque) {
                (Some(true), false) => start = Slope::before(row, column),
                (Some(false), true) => self.scan(row + 1, start, Slope::before(row, column)),
                _ => {}
            }
            previous_opaque = Some(opaque);
        }
        if previous_opaque == Some(false) {
            self.scan(row + 1, start, end);
        }
    }
}
