//! Companions: their orders, their growth, what they cost, the Warder's bond, and who comes along when the player leaves a floor.

mod company;
pub mod rules;
mod self_reliance;
mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        rules::plugin,
        company::plugin,
        self_reliance::plugin,
        view::plugin,
    ))
    .add_ui(ui::plugin);
}
