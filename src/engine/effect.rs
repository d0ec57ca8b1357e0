//! How a spell, missile or potion gets from its user to its victims.

use bevy::prelude::*;

use super::Cause;
use crate::{
    content::{Ability, Effect, Id, ItemDef, Sex, Shape},
    grid::{Cell, cells_in_view, ray},
};

/// An ability has been let loose, and should be spread over its shape.
#[derive(Message, Clone, Debug)]
pub struct AbilityUsed {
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
    /// Makes damage fall off with distance: the higher, the less.
    pub focus: Option<i32>,
    /// The sex of whoever wove it, if it is a weave.
    pub weaver: Option<Sex>,
}

impl Potency {
    pub const PLAIN: Self = Self {
        power: 0,
        accuracy: 0,
        bonus: 0,
        percent: 100,
        focus: None,
        weaver: None,
    };

    pub fn of_power(power: i32) -> Self {
        Self {
            power,
            ..Self::PLAIN
        }
    }

    /// What is left of it this many cells away.
    pub fn at(self, distance: i32) -> Self {
        let percent = self.focus.map_or(self.percent, |focus| {
            self.percent.min(self.percent * focus / (distance + 1))
        });
        Self { percent, ..self }
    }
}

/// One effect has reached one creature. Each plugin handles the effects that are its own.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Impact {
    /// The creature that it has reached.
    pub target: Entity,
    /// What it does.
    pub effect: Effect,
    pub(crate) potency: Potency,
    /// Where it came from.
    pub cause: Cause,
}

impl Impact {
    /// One for each of some effects.
    pub(crate) fn each(
        effects: &[Effect],
        target: Entity,
        potency: Potency,
        cause: Cause,
    ) -> impl Iterator<Item = Self> {
        let on_creatures = effects.iter().filter(|effect| !effect.is_on_cells());
        on_creatures.map(move |&effect| Self {
            target,
            effect,
            potency,
            cause,
        })
    }
}

/// One effect has reached some cells, whoever is on them.
#[derive(Message, Clone, Debug)]
pub struct EffectOnCell {
    pub user: Entity,
    pub footprint: Footprint,
    pub effect: Effect,
    pub potency: Potency,
}

/// The cells that an ability crosses and reaches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footprint {
    pub(crate) origin: Cell,
    /// Where it flies, without the origin.
    pub(crate) path: Vec<Cell>,
    /// Where it takes effect.
    pub(crate) area: Vec<Cell>,
    /// The solid cell that stopped it.
    pub(crate) obstacle: Option<Cell>,
}

impl Footprint {
    /// Whether it covers more than the way that it flew.
    pub(crate) fn bursts(&self) -> bool {
        self.area.iter().any(|cell| !self.path.contains(cell))
    }

    /// Traces a shape. The rules pass the true floor, and previews what the player knows of it.
    pub(crate) fn trace(
        shape: Shape,
        origin: Cell,
        aim: Cell,
        is_solid: impl Fn(Cell) -> bool,
        is_occupied: impl Fn(Cell) -> bool,
    ) -> Self {
        let range = shape.range().unwrap_or(0);
        let (mut path, mut obstacle) = (Vec::new(), None);
        for cell in
            ray(origin, aim, &is_solid).take_while(|&cell| origin.distance_to(cell) <= range)
        {
            if is_solid(cell) {
                obstacle = Some(cell);
                break;
            }
            path.push(cell);
            let stops = match shape {
                Shape::Bolt { .. } | Shape::Cone { .. } => false,
                Shape::Gaze { .. } => cell == aim,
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
            Shape::Gaze { .. } => end.filter(|&end| end == aim).into_iter().collect(),
            Shape::Bolt { .. } => path.clone(),
            Shape::Cone { range } => {
                let mut cells = blast(origin, range, &is_solid);
                cells.retain(|&cell| is_in_cone(origin, aim, cell));
                cells
            }
            Shape::Ball { radius, .. } => blast(end.unwrap_or(origin), radius, &is_solid),
            Shape::Around { radius } => blast(origin, radius, &is_solid),
            Shape::Burst { radius } => blast(origin, radius, &is_solid)
                .into_iter()
                .filter(|&cell| cell != origin)
                .collect(),
        };
        Self {
            origin,
            path,
            area,
            obstacle,
        }
    }
}

/// Whether `cell` lies within about 22° of the line from `origin` through `aim`.
fn is_in_cone(origin: Cell, aim: Cell, cell: Cell) -> bool {
    let offset = |to: Cell| (i64::from(to.x - origin.x), i64::from(to.y - origin.y));
    let ((ax, ay), (cx, cy)) = (offset(aim), offset(cell));
    let (along, across) = (ax * cx + ay * cy, (ax * cy - ay * cx).abs());
    along > 0 && across * 5 <= along * 2
}

/// The open cells that a burst from `centre` fills.
pub fn blast(centre: Cell, radius: i32, is_solid: &impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut cells = cells_in_view(centre, radius, is_solid);
    cells.retain(|&cell| !is_solid(cell));
    cells
}
