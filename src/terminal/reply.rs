//! What comes of a typed line.

use bevy::prelude::*;

use crate::widgets::Choice;

pub enum Reply {
    Say(Vec<String>),
    /// Each in turn, and then whatever came of them is told.
    Do(Vec<Choice>),
}

impl Reply {
    pub fn choose<E: Clone + for<'a> Event<Trigger<'a>: Default>>(event: E) -> Self {
        Self::Do(vec![Choice::of(event)])
    }
}
