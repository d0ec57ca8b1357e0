//! The lines that features and plugins add to the sidebar.

use bevy::prelude::*;

use super::{AddView, Card};
use crate::content::Tone;

/// A few words about the player for the sidebar, and what pointing at them explains.
#[derive(Clone, Debug, PartialEq)]
pub struct StatusLine {
    pub(crate) tone: Tone,
    pub(crate) card: Card,
}

impl StatusLine {
    /// The sidebar shows `label` in the colour of `tone`.
    pub fn new(tone: Tone, label: impl Into<String>, explanation: impl Into<String>) -> Self {
        Self {
            tone,
            card: Card::new(label).line(Tone::Plain, explanation),
        }
    }
}

/// Adds lines to the sidebar.
pub trait AddStatusLine {
    /// Shows whatever `describe` makes of this component of the player's, after each action.
    fn add_status_line<C: Component>(
        &mut self,
        describe: fn(&C) -> Option<StatusLine>,
    ) -> &mut Self;
}

impl AddStatusLine for App {
    fn add_status_line<C: Component>(
        &mut self,
        describe: fn(&C) -> Option<StatusLine>,
    ) -> &mut Self {
        self.add_status_lines(move |knowledge| knowledge.me.get().and_then(describe))
    }
}

/// The label and each line of the explanation, on a line of its own.
impl std::fmt::Display for StatusLine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.card.fmt(f)
    }
}
