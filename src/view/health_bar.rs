//! Health bars: the colour tells a monster's state, and the brackets the line of fire.

use bevy::{ecs::entity::EntityHashSet, platform::collections::HashSet, prelude::*};
use serde::Serialize;

use super::{Foe, Knowledge};
use crate::{
    content::{HealthBarRules, Hindrance},
    grid::{Cell, cells_between},
    model::{Awareness, Present},
};

/// Gives every perceived monster a [`HealthBar`], and takes it from the rest.
#[derive(Debug)]
pub struct HealthBarPlugin;

impl Plugin for HealthBarPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Present, update_bars);
    }
}

/// What the player is shown of one monster's health.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize)]
// It comes and goes all the time, and in a table it would double the tables of monsters.
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct HealthBar {
    /// `None` for a monster that is only partly perceived.
    pub colour: Option<BarColour>,
    /// The line of fire to it.
    pub bracket: Bracket,
    /// How much of the bar is filled, from 0 to 1; 0 where the colour is unknown.
    #[serde(skip)]
    pub fill: f32,
}

/// The colour of a bar. The first that applies is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BarColour {
    /// Asleep.
    DarkBlue,
    /// Confused.
    Brown,
    /// Stunned.
    LightBlue,
    /// Frightened.
    Violet,
    /// Unhurt.
    DarkGreen,
    /// Three quarters or more.
    LightGreen,
    /// Half or more.
    Yellow,
    /// A quarter or more.
    Orange,
    /// Less than a quarter.
    Red,
}

/// The colour of the brackets round a bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Bracket {
    /// The line of fire is clear.
    Green,
    /// A perceived creature is in the way.
    White,
    /// A wall or other obstacle that the character knows of is in the way.
    Grey,
}

impl Bracket {
    /// For those who cannot tell the colours apart.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Green => "clear shot",
            Self::White => "screened",
            Self::Grey => "no shot",
        }
    }
}

fn update_bars(
    mut commands: Commands,
    knowledge: Knowledge,

    mut bars: Query<(Entity, &mut HealthBar)>,
) {
    let contacts = knowledge.everyone();
    let cells: HashSet<_> = contacts.iter().map(|contact| contact.cell).collect();
    let entities: EntityHashSet = contacts.iter().map(|contact| contact.entity).collect();
    for (lost, _) in bars.iter().filter(|(entity, _)| !entities.contains(entity)) {
        commands.entity(lost).remove::<HealthBar>();
    }
    for contact in &contacts {
        let bar = HealthBar {
            colour: contact
                .foe
                .map(|foe| colour(&knowledge.content.rules.health_bar, foe)),
            bracket: bracket(&knowledge, &cells, contact.cell),
            fill: contact.foe.map_or(0.0, |foe| foe.health.fraction()),
        };
        match bars.get_mut(contact.entity) {
            Ok((_, mut old)) => _ = old.set_if_neq(bar),
            Err(_) => _ = commands.entity(contact.entity).insert(bar),
        }
    }
}

fn colour(rules: &HealthBarRules, foe: Foe) -> BarColour {
    let is_fleeing = matches!(foe.awareness, Awareness::Fleeing { .. });
    [
        (foe.awareness.is_asleep(), BarColour::DarkBlue),
        (foe.is(Hindrance::Confused), BarColour::Brown),
        (foe.is(Hindrance::Stunned), BarColour::LightBlue),
        (
            foe.is(Hindrance::Frightened) || is_fleeing,
            BarColour::Violet,
        ),
        (foe.health.is_full(), BarColour::DarkGreen),
        (
            !foe.health.is_below(rules.light_green),
            BarColour::LightGreen,
        ),
        (!foe.health.is_below(rules.yellow), BarColour::Yellow),
        (!foe.health.is_below(rules.orange), BarColour::Orange),
    ]
    .into_iter()
    .find_map(|(applies, colour)| applies.then_some(colour))
    .unwrap_or(BarColour::Red)
}

/// Follows the same ray that a missile flies along, over the ground as the character knows it.
fn bracket(knowledge: &Knowledge, creatures: &HashSet<Cell>, to: Cell) -> Bracket {
    let from = knowledge.here();
    let is_solid = |cell| knowledge.terrain(cell).is_some_and(|it| it.solid);

    let between = || cells_between(from, to, is_solid);
    if is_solid(to) || between().any(is_solid) {
        Bracket::Grey
    } else if between().any(|cell| creatures.contains(&cell)) {
        Bracket::White
    } else {
        Bracket::Green
    }
}
