//! Cells, shapes, field of view and distance maps. Nothing here knows of the game.

mod cell;
mod distance;
mod fov;
mod layer;
mod line;

pub use cell::{Area, Cell, Direction};
pub use distance::{DistanceMap, cheapest_path, path_to_nearest};
pub use fov::{cells_in_view, field_of_view};
pub use layer::{Grid, MAX_SIDE};
pub use line::{cells_between, ray};
