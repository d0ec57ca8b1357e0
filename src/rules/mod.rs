//! The rules, a plugin to a concern. They never draw, word a message or touch a file.
//!
//! Plugins meet through `model`. One may call another's pure functions, never its systems.

pub mod abilities;
pub mod awareness;
pub mod books;
pub mod casting;
mod clouds;
pub mod combat;
pub mod companions;
pub mod danger;
pub mod detection;
mod displacement;
pub mod doors;
pub mod embrace;
pub mod experience;
mod floors;
pub mod ghosts;
pub mod gods;
mod ground;
pub mod items;
mod loot;
pub mod means;
pub mod movement;
pub mod origin;
pub mod portals;
pub mod powers;
pub mod relics;
mod revival;
pub mod run;
mod sandbox;
mod scheduler;
pub mod seal;
mod servants;
mod sight;
mod spawning;
pub mod stats;
mod statuses;
pub mod story;
mod tactics;
pub mod time;
pub mod town;
pub mod training;
mod transmutation;
pub mod travelling;
mod vetting;
pub mod wounds;

use bevy::prelude::*;

pub use awareness::AwarenessPlugin;
pub use casting::CastingPlugin;
pub use detection::DetectionPlugin;
pub use embrace::EmbracePlugin;
pub use ghosts::GhostPlugin;
pub use spawning::spawn_monster;
pub use statuses::inflict_chance;

use crate::{content::Content, model::turn_plugin};

/// What every other plugin stands on: the turn schedule, time, floors,
/// light, movement, fighting, items and experience. Add it first.
#[derive(Debug)]
pub struct CorePlugin {
    content: Content,
}

impl CorePlugin {
    /// The rules, playing this content.
    pub fn new(content: Content) -> Self {
        Self { content }
    }
}

impl Plugin for CorePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.content.clone()).add_plugins((
            (
                turn_plugin,
                scheduler::plugin,
                vetting::plugin,
                stats::plugin,
                sight::plugin,
            ),
            (
                movement::plugin,
                displacement::plugin,
                doors::plugin,
                ground::plugin,
                floors::plugin,
            ),
            (
                combat::plugin,
                means::plugin,
                powers::plugin,
                abilities::plugin,
            ),
            (
                wounds::plugin,
                statuses::plugin,
                clouds::plugin,
                spawning::plugin,
            ),
            (
                items::plugin,
                loot::plugin,
                experience::plugin,
                training::plugin,
            ),
            (
                books::plugin,
                gods::plugin,
                servants::plugin,
                transmutation::plugin,
            ),
            (
                companions::plugin,
                town::plugin,
                travelling::plugin,
                relics::plugin,
            ),
            (
                story::plugin,
                portals::plugin,
                time::plugin,
                seal::plugin,
                revival::plugin,
                sandbox::plugin,
            ),
        ));
    }
}
