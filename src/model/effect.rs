//! How a spell, missile or potion gets from its user to its victims.

use bevy::prelude::*;

use super::Cause;
use crate::{
    content::{Ability, Effect, Id, ItemDef, Shape},
    grid::{Cell, cells_in_view, ray},
};

/// An ability has been let loose, and should be spread over its shape.
#[derive(Message, Clone, Debug)]
pub struct Unleash {
    pub user: Entity,
    pub ability: Ability,
    pub aim: Option<Cell>,
    pub potency: Potency,
    /// What may be left lying where it lands.
    pub leaves: Option<Id<ItemDef>>,
}

/// What the user brings to an ability.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Potency {
    /// Grows dice, and overcomes resistance to statuses.
    pub power: i32,
    pub accuracy: i32,
    /// Added to each roll of damage.
    pub bonus: i32,
    /// Scales each roll of damage.
    pub percent: i32,
}

impl Potency {
    pub const PLAIN: Self = Self {
        power: 0,
        accuracy: 0,
        bonus: 0,
        percent: 100,
    };
}

/// One effect has reached one creature. Each plugin handles the effects that are its own.
#[derive(Message, Clone, Copy, Debug)]
pub struct Impact {
    pub target: Entity,
    pub effect: Effect,
    pub potency: Potency,
    pub cause: Cause,
}

/// The cells that an ability crosses and reaches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footprint {
    pub(crate) origin: Cell,
    /// Where it flies, without the origin.
    pub(crate) path: Vec<Cell>,
    /// Where it takes effect.
    pub(crate) area: Vec<Cell>,
}

impl Footprint {
    /// Traces a shape. The rules pass the true floor, and previews what the player knows of it.
    pub(crate) fn trace(
        shape: Shape,
        origin: Cell,
        aim: Cell,
        is_solid: impl Fn(Cell) -> bool,
        is_occupied: impl Fn(Cell) -> bool,
    ) -> Self {
        let range = shape.range().unwrap_or(0);
        let flight = ray(origin, aim, &is_solid)
            .take_while(|&cell| !is_solid(cell) && origin.distance_to(cell) <= range);
        let mut path = Vec::new();
        for cell in flight {
            path.push(cell);
            let stops = match shape {
                Shape::Bolt { .. } => false,
                Shape::Ball { .. } => is_occupied(cell) || cell == aim,
                _ => is_occupied(cell),
            };
            if stops {
                break;
            }
        }
        let end = path.last().copied();
        let area = match shape {
            Shape::Caster => vec![origin],
            Shape::Missile { .. } => end.into_iter().collect(),
            Shape::Bolt { .. } => path.clone(),
            Shape::Ball { radius, .. } => blast(end.unwrap_or(origin), radius, &is_solid),
            Shape::Burst { radius } => blast(origin, radius, &is_solid)
                .into_iter()
                .filter(|&cell| cell != origin)
                .collect(),
        };
        Self { origin, path, area }
    }
}

fn blast(centre: Cell, radius: i32, is_solid: &impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut cells = cells_in_view(centre, radius, is_solid);
    cells.retain(|&cell| !is_solid(cell));
    cells
}
