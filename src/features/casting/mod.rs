//! Casting: the roll against the failure number, miscasts, and spells that are stored for later.
//! What a spell costs is the business of `embrace`.

pub mod failure;
pub mod miscasts;
pub mod spells;
mod stored;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::{engine::KeepPlace, widgets::AddUi};

pub fn plugin(app: &mut App) {
    app.add_plugins(view::plugin)
        .keep_place_for::<CastingPlugin>()
        .add_ui(ui::plugin);
}

/// Lets creatures cast the spells that they know.
pub struct CastingPlugin;

impl Plugin for CastingPlugin {
    fn build(&self, app: &mut App) {
        app.add_rules_in_place_of::<Self>(|app| {
            stored::add_rules(app);
            spells::add_rules(app);
        });
    }
}
