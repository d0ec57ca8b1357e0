//! What every feature stands on: shared components, actions and events, the turn and its stages,
//! stats, dice and snapshots. [`view`] is what the player knows of it all.
//!
//! The engine names no feature. Each registers itself, through the extension methods on `App` here.

mod action;
mod allies;
mod bones;
mod clock;
mod creature;
mod custom;
mod effect;
mod event;
pub mod experience;
mod gifts;
mod handlers;
mod hazard;
mod item;
mod library;

mod map;
mod memory;
mod packs;
mod random;
pub mod ranges;
mod run;
mod senses;
mod snapshot;
mod source;
mod stats;
mod story;
mod turn;
mod unidentified;
mod vault_site;
pub mod view;
mod weaves;
mod wish;

pub use self::{
    action::*, allies::*, bones::*, clock::*, creature::*, custom::*, effect::*, event::*,
    gifts::*, handlers::*, hazard::*, item::*, library::*, map::*, memory::*, packs::*, random::*,
    run::*, senses::*, snapshot::*, source::*, stats::*, story::*, turn::*, unidentified::*,
    vault_site::*, weaves::*, wish::*,
};

use bevy::prelude::*;

pub(crate) fn engine_plugin(app: &mut App) {
    app.add_plugins((turn_plugin, shared_components_plugin, stats_plugin))
        .init_resource::<view::ViewHooks>();
}

pub use crate::content::{Make, is_default};
