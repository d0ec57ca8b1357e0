//! What each of the character's senses is called, and the mark that it leaves.

pub mod wording;

use bevy::prelude::*;

use crate::content::{Sense, spaced};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

/// What is shown for a monster that is only partly perceived.
pub fn name_of_mark(sense: Sense) -> &'static str {
    match sense {
        Sense::Light => "A shape in the dark",
        Sense::Infravision => "Something warm",
        Sense::Hearing => "Something heard",
        Sense::Telepathy => "A mind",
        Sense::Spell | Sense::Device | Sense::Talent | Sense::Perception => "A presence",
        Sense::NatureLore => "An animal",
        Sense::HolyAlliance => "Something unholy",
        Sense::BloodDominion => "Something undead",
        Sense::Wizardry => "A caster",
        Sense::Bond => "A friend",
        Sense::Tracks => "Something moving",
        Sense::Weave => "Whoever holds you",
    }
}

/// To follow "found by".
pub fn name_of_sense(sense: Sense) -> String {
    let name = spaced(&format!("{sense:?}"));
    match sense {
        Sense::Light | Sense::Infravision | Sense::Hearing | Sense::Telepathy => {
            name.to_lowercase()
        }
        Sense::Spell | Sense::Device | Sense::Talent => format!("your {}", name.to_lowercase()),
        Sense::Bond => "your bond".into(),
        Sense::Weave => "its weave".into(),
        Sense::Tracks => "its tracks".into(),
        _ => name,
    }
}
