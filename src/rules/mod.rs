//! The rules, a plugin to a concern. They never draw, word a message or touch a file.
//!
//! They meet through `model`. One may call another's functions or order a rule before another's,
//! so long as they form no cycle.

pub mod abilities;
pub mod awareness;
pub mod books;
pub mod capacity;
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
pub mod factions;
mod floors;
pub mod ghosts;
mod gifts;
pub mod gods;
mod ground;
pub mod items;
mod loot;
pub mod movement;
pub mod mundane_abilities;
pub mod origin;
pub mod portals;
pub mod powers;
mod reflections;
pub mod relics;
mod revival;
pub mod run;
mod sandbox;
mod scheduler;
pub mod seal;
mod servants;
mod sight;
pub mod spawning;
pub mod stats;
pub mod statuses;
pub mod story;
mod tactics;
pub mod time;
pub mod town;
pub mod training;
mod transmutation;
pub mod travelling;
mod unknown_ids;
pub mod wounds;

use bevy::prelude::*;

pub use awareness::AwarenessPlugin;
pub use casting::CastingPlugin;
pub use detection::DetectionPlugin;
pub use embrace::EmbracePlugin;
pub use ghosts::GhostPlugin;

use crate::{content::Content, model::turn_plugin};

/// What every other plugin stands on: the turn, time, floors,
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
        // Within a stage, their rules run in this order.
        app.insert_resource(self.content.clone())
            .add_plugins(turn_plugin)
            .add_plugins((
                scheduler::plugin,
                unknown_ids::plugin,
                stats::plugin,
                sight::plugin,
            ))
            .add_plugins((movement::plugin, combat::plugin, doors::plugin))
            .add_plugins((
                wounds::plugin,
                statuses::plugin,
                displacement::plugin,
                ground::plugin,
                clouds::plugin,
                abilities::plugin,
            ))
            .add_plugins((
                items::plugin,
                mundane_abilities::plugin,
                powers::plugin,
                books::plugin,
                transmutation::plugin,
            ))
            .add_plugins((
                floors::plugin,
                travelling::plugin,
                portals::plugin,
                sandbox::plugin,
                relics::plugin,
            ))
            .add_plugins((
                spawning::plugin,
                servants::plugin,
                loot::plugin,
                experience::plugin,
            ))
            .add_plugins((
                gods::plugin,
                story::plugin,
                training::plugin,
                companions::plugin,
                factions::plugin,
                town::plugin,
                time::plugin,
                seal::plugin,
                revival::plugin,
            ));
    }
}
