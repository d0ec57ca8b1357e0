//! What the window was opened with.

use std::{
    path::PathBuf,
    time::{SystemTime, UNIX_EPOCH},
};

use bevy::prelude::*;

use crate::{
    content::{Content, Sources},
    engine::nth_seed,
    features::character::origin::Origin,
    play::{Playback, scenario::Scenario, session::Storage},
    widgets::Settings,
};

/// What the command line asked for.
#[derive(Resource)]
pub struct Launch {
    pub storage: Storage,
    /// The options that it opens with.
    pub settings: Settings,
    pub seed: Option<u64>,
    /// A file to keep the state of the window in.
    pub report: Option<PathBuf>,
}

/// The interface is being read out in a terminal, so nothing that speaks of keys or the screen is offered.
#[derive(Resource)]
pub struct TextOnly;

/// What the window opens on.
pub enum Show {
    Title,
    Sandbox,
    Game(Box<Origin>),
    /// The save with this id.
    Saved(String),
    Scenario(Box<Scenario>),
    Replay(Box<Playback>),
}

/// The files to watch, and what they last held.
#[derive(Resource)]
pub struct Watched {
    pub sources: Sources,
    pub content: Content,
}

/// A seed that nobody chose: short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    nth_seed(now.as_nanos() as u64, 1) % 1_000_000_000
}
