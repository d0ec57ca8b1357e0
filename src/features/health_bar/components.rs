//! What a bar shows.

use crate::content::Language;
use bevy::prelude::*;
use serde::Serialize;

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
    pub(crate) fn words(self, language: &Language) -> &'static str {
        match self {
            Self::Green => language.text("health_bar.clear_shot"),
            Self::White => language.text("health_bar.obstructed"),
            Self::Grey => language.text("health_bar.no_shot"),
        }
    }
}
