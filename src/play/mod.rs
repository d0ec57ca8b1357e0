//! Everything that produces the player's actions without a key press, and the session that
//! carries them out and keeps their record.

pub mod activity;
mod audit;
mod bot;
mod census;

pub mod paths;
pub mod reload;
mod replay;
mod report;
pub mod scenario;
pub mod session;
pub mod tutorial;
mod vigil;

use bevy::{app::PluginGroupBuilder, prelude::*};

pub use audit::audit;
pub use bot::{Bot, Temper};
pub use census::{Absentees, Census, census_plugin};
pub use replay::Playback;
pub use report::{Report, Tally};

use crate::{
    content::Content,
    rules::{
        AwarenessPlugin, CastingPlugin, CorePlugin, DetectionPlugin, EmbracePlugin, GhostPlugin,
    },
    view::{HealthBarPlugin, log_plugin, memory_plugin},
};

/// The whole game but for its window.
#[derive(Debug)]
pub struct GamePlugins {
    content: Content,
    is_shown: bool,
}

impl GamePlugins {
    /// Every plugin, playing this content.
    pub fn new(content: Content) -> Self {
        Self {
            content,
            is_shown: true,
        }
    }

    /// Leaves out the log and the health bars, for games that nobody watches.
    pub(crate) fn unwatched(content: Content) -> Self {
        Self {
            content,
            is_shown: false,
        }
    }

    /// An app with nothing in it but the game.
    pub fn into_app(self) -> App {
        let mut app = App::new();
        app.add_plugins(self);
        app
    }
}

impl PluginGroup for GamePlugins {
    fn build(self) -> PluginGroupBuilder {
        let game = PluginGroupBuilder::start::<Self>()
            .add(CorePlugin::new(self.content))
            .add(AwarenessPlugin)
            .add(DetectionPlugin)
            .add(EmbracePlugin)
            .add(CastingPlugin)
            .add(GhostPlugin)
            .add(memory_plugin);
        match self.is_shown {
            true => game.add(HealthBarPlugin).add(log_plugin),
            false => game,
        }
    }
}
