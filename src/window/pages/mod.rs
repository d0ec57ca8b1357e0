//! The pages that are the window's own, and no feature's.

pub mod creation;
pub mod ending;
pub mod front;
mod help;
mod messages;
pub mod mods;
mod moving;
pub mod opening;
mod options;
mod origin_card;
pub mod requests;
pub mod salvage;
mod saves;

use bevy::prelude::*;

use self::{front::pause_page, help::help_page, messages::messages_page, options::options_page};
use crate::{
    content::{Order, text},
    features::controls::ui::orders::{AddOrder, ButtonGroup},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(moving::plugin)
        .add_page_order(Order::Options, options_page())
        .add_page_order(Order::Messages, messages_page())
        .add_page_order(Order::Help, help_page())
        .add_page_order(Order::Cancel, pause_page())
        .add_button(ButtonGroup::Menu, Order::Explain, |it| {
            Some(text!(it, "pages.words"))
        })
        .add_button(ButtonGroup::Menu, Order::Help, |it| {
            Some(text!(it, "pages.help"))
        })
        .add_button(ButtonGroup::Menu, Order::Cancel, |it| {
            Some(text!(it, "pages.menu"))
        });
}
