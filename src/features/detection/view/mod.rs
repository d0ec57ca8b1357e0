//! What each of the character's senses is called, and the mark that it leaves.

pub mod wording;

use bevy::prelude::*;

use crate::content::{Content, Sense, text};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

/// What is shown for a monster that is only partly perceived.
pub fn name_of_mark(content: &Content, sense: Sense) -> &'static str {
    match sense {
        Sense::Light => text!(content, "detection.shape_in_dark"),
        Sense::Infravision => text!(content, "detection.something_warm"),
        Sense::Hearing => text!(content, "detection.something_heard"),
        Sense::Telepathy => text!(content, "detection.mind"),
        Sense::Spell | Sense::Device | Sense::Talent | Sense::Perception => {
            text!(content, "detection.presence")
        }
        Sense::NatureLore => text!(content, "detection.animal"),
        Sense::HolyAlliance => text!(content, "detection.something_unholy"),
        Sense::BloodDominion => text!(content, "detection.something_undead"),
        Sense::Wizardry => text!(content, "detection.caster"),
        Sense::Bond => text!(content, "detection.friend"),
        Sense::Tracks => text!(content, "detection.something_moving"),
        Sense::Weave => text!(content, "detection.whoever_holds_you"),
    }
}

/// To follow "found by".
pub fn name_of_sense(content: &Content, sense: Sense) -> String {
    content.language().label(sense).into()
}
