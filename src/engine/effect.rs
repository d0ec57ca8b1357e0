//! How a spell, missile or potion gets from its user to its victims.

use std::borrow::Cow;

use bevy::prelude::*;

use super::{Cause, Health, Stamina, Stats};
use crate::{
    content::{Ability, Effect, Id, ItemDef, Measure, MonsterDef, Scaling, Sex, Shape, TerrainDef},
    grid::{Cell, cells_in_view, ray},
};

/// Scaling adds no more to a roll than a file could.
const MOST_SCALING: i32 = 1_000;

/// An ability has been let loose, and should be spread over its shape.
#[derive(Message, Clone, Debug)]
pub struct AbilityUsed {
    pub user: AbilityUser,
    pub ability: Ability,
    pub aim: Option<Cell>,
    pub potency: Potency,
    /// What may be left lying where it lands.
    pub leaves: Option<Id<ItemDef>>,
    /// It reaches no cell but these, which were marked beforehand.
    pub only_on: Option<Vec<Cell>>,
}

/// Who or what lets an ability loose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AbilityUser {
    /// Someone who is still on the floor.
    Creature(Entity),
    /// The ward that this creature laid on this cell.
    Ward(Entity, Cell),
    /// A monster of this kind, which died on this cell.
    Remains(Id<MonsterDef>, Cell),
    /// This terrain, on this cell.
    Ground(Id<TerrainDef>, Cell),
}

impl From<Entity> for AbilityUser {
    fn from(creature: Entity) -> Self {
        Self::Creature(creature)
    }
}

impl AbilityUser {
    pub(crate) fn creature(self) -> Option<Entity> {
        self.cause().creature()
    }

    pub(crate) fn cause(self) -> Cause {
        match self {
            Self::Creature(creature) | Self::Ward(creature, _) => Cause::Ability(creature),
            Self::Remains(kind, _) => Cause::Remains(kind),
            Self::Ground(tile, _) => Cause::Terrain(tile),
        }
    }
}

/// An ability as this creature would use it now, with its scaling worked into its dice.
pub fn scaled<'a>(
    ability: &'a Ability,
    stats: &Stats,
    health: Health,
    stamina: Option<Stamina>,
) -> Cow<'a, Ability> {
    let Some(Scaling { with, percent }) = ability.scales else {
        return Cow::Borrowed(ability);
    };
    let measure = match with {
        Measure::Stat(stat) => stats[stat],
        Measure::Level => stats.level,
        Measure::MissingHealth => health.max - health.current,
        Measure::MissingStamina => stamina.map_or(0, |it| 100 - it.percent()),
    };
    let more = (measure.max(0).saturating_mul(percent) / 100).min(MOST_SCALING);
    let grow = |effects: &[Effect]| effects.iter().map(|it| it.plus(more)).collect();
    Cow::Owned(Ability {
        effects: grow(&ability.effects),
        on_user: grow(&ability.on_user),
        scales: None,
        ..*ability
    })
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

    /// The same, with its damage scaled by a percent.
    pub fn times(self, percent: i32) -> Self {
        Self {
            percent: self.percent * percent / 100,
            ..self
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
    /// Where the ability was let loose, if it comes of one.
    pub(crate) origin: Option<Cell>,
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
            origin: None,
        })
    }
}

/// One effect has reached some cells, whoever is on them.
#[derive(Message, Clone, Debug)]
pub struct EffectOnCell {
    pub user: AbilityUser,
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
        let is_solid = |cell| !matches!(shape, Shape::Beam { .. }) && is_solid(cell);
        for cell in
            ray(origin, aim, &is_solid).take_while(|&cell| origin.distance_to(cell) <= range)
        {
            if is_solid(cell) {
                obstacle = Some(cell);
                break;
            }
            path.push(cell);
            let stops = match shape {
                Shape::Bolt { .. } | Shape::Beam { .. } | Shape::Cone { .. } => false,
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
            Shape::Bolt { .. } | Shape::Beam { .. } => path.clone(),
            Shape::Chain { leaps, gap, .. } => {
                let mut struck = Vec::from_iter(end);
                for _ in 0..leaps {
                    let Some(&from) = struck.last().filter(|&&it| is_occupied(it)) else {
                        break;
                    };
                    let is_next = |&cell: &Cell| {
                        cell != origin && is_occupied(cell) && !struck.contains(&cell)
                    };
                    let Some(next) =
                        from.nearest(blast(from, gap, &is_solid).into_iter().filter(is_next))
                    else {
                        break;
                    };
                    path.extend(
                        ray(from, next, &is_solid)
                            .take(from.steps_to(next) as usize - 1)
                            .chain([next]),
                    );
                    struck.push(next);
                }
                struck
            }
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
