//! Straight lines across the grid.

use super::Cell;

/// The endless line from `from` through `through`, without `from`; empty if they are one cell.
///
/// Where the line runs exactly between two cells it takes one that is not blocked, so every
/// open cell in the field of view can be reached by its ray.
pub fn ray(
    from: Cell,
    through: Cell,
    is_blocked: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = Cell> {
    let length = from.steps_to(through);
    (1..).take_while(move |_| length > 0).map(move |step| {
        let at = |ties_outward: bool| {
            let along = |delta: i32| {
                let half = length - i32::from(!ties_outward);
                delta.signum() * ((2 * step * delta.abs() + half) / (2 * length))
            };
            Cell::new(
                from.x + along(through.x - from.x),
                from.y + along(through.y - from.y),
            )
        };
        let usual = at(false);
        if is_blocked(usual) { at(true) } else { usual }
    })
}

/// The cells that [`ray`] crosses on its way, without either end.
pub fn cells_between(
    from: Cell,
    to: Cell,
    is_solid: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = Cell> {
    ray(from, to, is_solid).take((from.steps_to(to) as usize).saturating_sub(1))
}
