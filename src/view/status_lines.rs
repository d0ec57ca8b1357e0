//! The lines that plugins add to the sidebar.

use bevy::prelude::*;

use super::describe::Card;
use crate::{
    content::Tone,
    model::{Player, Present},
};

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
            card: Card::new(label).line(Tone::Faint, explanation),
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
        let mut lines = self.world_mut().get_resource_or_init::<StatusLines>();
        let place = lines.0.len();
        lines.0.push(None);
        self.add_systems(
            Present,
            move |mut lines: ResMut<StatusLines>, player: Query<&C, With<Player>>| {
                lines.0[place] = player.single().ok().and_then(describe);
            },
        )
    }
}

/// One place for each line that was added, in order.
#[derive(Resource, Default)]
pub struct StatusLines(Vec<Option<StatusLine>>);

impl StatusLines {
    pub fn shown(&self) -> impl Iterator<Item = &StatusLine> {
        self.0.iter().flatten()
    }
}
