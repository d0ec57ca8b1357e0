//! The modes, orders, requests and pages that the other features build their interfaces on.

pub mod gauges;
pub mod key_commands;
pub mod modes;
pub mod orders;
pub mod pages;
pub mod requests;

use bevy::prelude::*;

use self::{key_commands::KeyCommands, modes::Controls, orders::Orders, pages::PageAdditions};

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<Orders>()
        .init_resource::<gauges::Gauges>()
        .init_resource::<KeyCommands>()
        .init_resource::<PageAdditions>();
}
