//! Embracing the Source: the gamble that fills a pool of mana, stamina and burnout, shields and wells,
//! the sickness of the spark, and the taint on saidin.

mod capacity;
pub mod components;
pub mod odds;
mod practice;
pub mod shields;
pub mod source;
mod spark;
pub mod strain;
mod taint;
pub mod ui;
pub mod view;
mod wells;

pub use self::taint::cleanse_saidin;

use bevy::prelude::*;

use crate::{
    engine::{AddStatModifier, KeepPlace},
    widgets::AddUi,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((components::plugin, view::plugin))
        .add_last_stat_modifier(capacity::derive_capacity)
        .add_last_stat_modifier(strain::narrow_capacity)
        .keep_place_for::<EmbracePlugin>()
        .add_ui(ui::plugin);
}

/// Makes spells cost mana, and mana a gamble, with shields, wells, the spark and the taint.
/// Without it, casting is free.
pub struct EmbracePlugin;

impl Plugin for EmbracePlugin {
    fn build(&self, app: &mut App) {
        app.add_rules_in_place_of::<Self>(|app| {
            shields::add_rules(app);
            spark::add_rules(app);
            taint::add_rules(app);
            source::add_rules(app);
            practice::add_rules(app);
            strain::add_rules(app);
        });
    }
}
