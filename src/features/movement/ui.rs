//! The keys that step and wait.

use bevy::prelude::*;

use crate::{
    content::{Hindrance, Order, text},
    engine::Action,
    features::controls::ui::orders::{AddOrder, ButtonGroup},
    grid::Direction,
};

pub fn plugin(app: &mut App) {
    for way in Direction::ALL {
        app.add_action_order(Order::Go(way), Action::Move(way));
    }
    app.add_action_order(Order::Wait, Action::Wait)
        // These stop the walks that a click begins, and pass with time.
        .add_button(ButtonGroup::Offers, Order::Wait, |it| {
            let cannot_walk = [Hindrance::Confused, Hindrance::Blind]
                .into_iter()
                .any(|hindrance| it.me.stats.is(hindrance));
            cannot_walk.then_some(text!(it, "order.wait"))
        });
}
