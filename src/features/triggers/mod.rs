//! Abilities that go off by themselves, on monsters, gear, statuses, species and terrain; and the levers,
//! gates and braziers that the player works by hand.
//!
//! Near the end of a pass, `occasions` notes what has happened to anything with a trigger for it, and
//! `firing` tries those triggers. What goes off is let loose in a pass of its own, before anyone acts again.

pub mod components;
mod effects;
mod firing;
mod occasions;
mod operating;
pub mod ui;
pub mod view;

use bevy::prelude::*;

use crate::widgets::AddUi;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        components::plugin,
        operating::plugin,
        effects::plugin,
        occasions::plugin,
        firing::plugin,
        view::plugin,
    ))
    .add_ui(ui::plugin);
}
