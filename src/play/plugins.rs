//! The plugins that make up a game.

use std::cell::LazyCell;

use bevy::{app::PluginGroupBuilder, prelude::*};

use crate::{
    content::{Content, Effect, EffectDef, Fault, Faults, Id, Sources},
    engine::{Handled, engine_plugin, view::log_plugin},
    features::{
        awareness::AwarenessPlugin, casting::CastingPlugin, detection::DetectionPlugin,
        embrace::EmbracePlugin, ghosts::GhostPlugin, health_bar::HealthBarPlugin, monster_memory,
    },
};

/// What every other plugin stands on: the engine, and each feature that cannot be left out. Add it first.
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
        app.insert_resource(self.content.clone())
            .add_plugins((engine_plugin, crate::features::plugin));
    }
}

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
        let extensions = self.content.extensions.clone();
        let game = PluginGroupBuilder::start::<Self>()
            .add(CorePlugin::new(self.content))
            .add(AwarenessPlugin)
            .add(DetectionPlugin)
            .add(EmbracePlugin)
            .add(CastingPlugin)
            .add(GhostPlugin);
        let game = match self.is_shown {
            true => game.add(HealthBarPlugin).add(log_plugin),
            false => game,
        };
        // After the log, so that what is learnt from an event is said after the event.
        game.add(monster_memory::plugin)
            .add(move |app: &mut App| extensions.iter().for_each(|it| (it.plugin)(app)))
    }
}

/// Loads the content, and checks that some rule applies each effect that it declares.
pub fn load_content(sources: &Sources) -> Result<Content, Faults> {
    let content = Content::load(sources)?;
    let app = LazyCell::new(|| GamePlugins::new(content.clone()).into_app());
    let is_unhandled = |&id: &Id<EffectDef>| {
        !app.world()
            .resource::<Handled>()
            .has_effect(Effect::Custom(id))
    };
    let fault = |id| {
        Fault::new(
            "data/effects.ron",
            format!("no plugin in this program applies the effect {id:?}"),
        )
    };
    Faults(
        content
            .effects
            .ids()
            .filter(is_unhandled)
            .map(fault)
            .collect(),
    )
    .or(content.clone())
}
