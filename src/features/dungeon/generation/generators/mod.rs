//! The ways of drawing a floor. Each region names one.

mod built;
mod cities;
mod natural;
mod rooms;

use super::sketch::Sketch;
use crate::{content::Architecture, engine::Generator, grid::Area};

/// Vaults will be set over `reserved`, so nothing there need be drawn.
pub fn sketch(style: Architecture, area: Area, reserved: &[Area], rng: &mut Generator) -> Sketch {
    match style {
        Architecture::Rooms => rooms::dig(area, reserved, rng),
        Architecture::Caves => natural::caves(area, rng),
        Architecture::Crypts => built::crypts(area, rng),
        Architecture::Halls => built::halls(area, rng),
        Architecture::Isles => natural::isles(area, rng),
        Architecture::Streets => cities::streets(area, reserved, rng),
        Architecture::Ruins => cities::ruins(area, reserved, rng),
        Architecture::Spans => built::spans(area, reserved, rng),
        Architecture::Thickets => natural::thickets(area, reserved, rng),
    }
}
