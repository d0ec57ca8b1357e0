//! What the character saw happen, as something to animate.

use bevy::prelude::*;

use super::{Reporters, Sounds, Witness};
use crate::{
    content::{Look, Rgb, Tone},
    engine::{AddRule, GameEvent, Stage, When},
    grid::Cell,
};

pub fn cue_plugin(app: &mut App) {
    app.init_resource::<Cues>()
        .init_resource::<Sounds>()
        .add_rule(Stage::Report, When::event(|_| true), gather)
        .add_rule(Stage::Report, When::event(|_| true), super::sounds::gather);
}

/// The cues not yet shown, in order.
#[derive(Resource, Default)]
pub struct Cues(pub Vec<Cue>);

#[derive(Clone, Debug)]
pub enum Cue {
    Swing {
        from: Cell,
        at: Cell,
    },
    /// Something flies along `path` and bursts over `blast`.
    Flight {
        from: Cell,
        path: Vec<Cell>,
        blast: Vec<Cell>,
        look: Look,
    },
    Hurt {
        cell: Cell,
        amount: i32,
        is_player: bool,
    },
    Caption {
        cell: Cell,
        text: String,
        tone: Tone,
    },
    Fall {
        cell: Cell,
        look: Look,
    },
    Halo {
        cell: Cell,
        colour: Rgb,
    },
    Spectacle(Spectacle, Cell, Rgb),
}

impl Cue {
    pub fn caption(cell: Cell, text: &str, tone: Tone) -> Self {
        Self::Caption {
            cell,
            text: text.into(),
            tone,
        }
    }
}

/// The moments that the game turns on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spectacle {
    Embrace,
    Burnout,
    Shielding,
    Ghost,
    DeepDraw,
    Boss,
}

impl Cues {
    /// Empties it, and gives the last few. All the wounds on one cell come as one, in the place of the
    /// last, since a pile of numbers cannot be read.
    pub fn take_last(&mut self, most: usize) -> Vec<Cue> {
        let mut kept = Vec::new();
        for cue in self.0.drain(..).rev().take(most) {
            let total = kept.iter_mut().find_map(|later| match (later, &cue) {
                (
                    Cue::Hurt {
                        cell,
                        amount: total,
                        ..
                    },
                    Cue::Hurt {
                        cell: at, amount, ..
                    },
                ) if cell == at => Some((total, *amount)),
                _ => None,
            });
            match total {
                Some((total, amount)) => *total += amount,
                None => kept.push(cue),
            }
        }
        kept.reverse();
        kept
    }
}

fn gather(
    mut events: MessageReader<GameEvent>,
    witness: Witness,
    reporters: Res<Reporters<Cue>>,
    mut cues: ResMut<Cues>,
) {
    cues.0.extend(
        events
            .read()
            .flat_map(|event| reporters.place(&witness, event)),
    );
}
