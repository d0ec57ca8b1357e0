//! What the pages round a run can ask for. `lifecycle` carries these out.

use bevy::prelude::*;

use crate::features::character::origin::Origin;

/// Where leaving a run leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    ToTitle,
    Quit,
}

#[derive(Event, Clone)]
pub struct BeginRun(pub Origin, pub Option<u64>);

/// The save with this id.
#[derive(Event, Clone)]
pub struct ContinueRun(pub String);

#[derive(Event, Clone, Copy)]
pub struct BeginTutorial;

/// Goes on to the lesson so many after this one.
#[derive(Event, Clone, Copy)]
pub struct SkipLessons(pub usize);

/// Saves first, and asks if that fails.
#[derive(Event, Clone, Copy)]
pub struct Leave(pub Exit);

#[derive(Event, Clone, Copy)]
pub struct LeaveUnsaved(pub Exit);

/// The options and the monster memory have changed on disk.
#[derive(Event, Clone)]
pub struct ReadHomeAgain;
