//! Words from the program, and not from the game.

use std::{io, io::Write};

use bevy::prelude::*;

use crate::{
    content::Tone,
    engine::{Clock, view::Log},
};

pub fn complain(about: impl std::fmt::Display) {
    writeln!(io::stderr(), "warning: {about}").ok();
}

/// Puts a word from the program, and not from the game, in the log.
pub fn note_in_log(world: &mut World, tone: Tone, text: String) {
    let turn = world.resource::<Clock>().turn;
    world.resource_mut::<Log>().push(tone, text, turn);
}
