//! What every part of the interface is made from: the theme, text, menus, the queue of inputs and the
//! layers of the map. It knows no rule and no feature.

mod atlas;
mod choice;
mod frames;
mod inputs;
mod keyboard;
mod kit;
mod map;
mod marks;
mod menu;
mod panels;
mod settings;

pub use self::{
    atlas::*, choice::*, frames::*, inputs::*, keyboard::*, kit::*, map::*, marks::*, menu::*,
    panels::*, settings::*,
};

use bevy::{app::Plugins, prelude::*};

use crate::content::LookAndFeel;

/// Goes before the game's plugins, which then add their own parts of the interface.
pub fn install_widgets(app: &mut App, assets: LookAndFeel, settings: Settings) {
    app.insert_resource(settings)
        .init_resource::<Inputs>()
        .init_resource::<Pointing>()
        .init_resource::<PointerInUse>()
        .init_resource::<Glow>();
    kit::install(app, assets);
    app.add_plugins((
        frames::plugin,
        keyboard::plugin,
        marks::plugin,
        menu::plugin,
    ));
}

pub trait AddUi {
    /// Adds a feature's part of the interface, unless the app has none.
    fn add_ui<M>(&mut self, plugins: impl Plugins<M>) -> &mut Self;
}

impl AddUi for App {
    fn add_ui<M>(&mut self, plugins: impl Plugins<M>) -> &mut Self {
        match self.world().contains_resource::<Kit>() {
            true => self.add_plugins(plugins),
            false => self,
        }
    }
}
