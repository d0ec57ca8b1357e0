//! The key of the stairs up wakes a dreamer.

use bevy::prelude::*;

use crate::{
    content::{Order, text},
    engine::Action,
    features::controls::ui::{
        orders::{AddOrder, ButtonGroup},
        requests::Attempt,
    },
    widgets::Choice,
};

pub fn plugin(app: &mut App) {
    app.add_order(Order::Ascend, |knowledge, _| {
        knowledge
            .me
            .dreaming
            .map(|_| Choice::of(Attempt(Action::Wake)))
    })
    .add_button(ButtonGroup::Offers, Order::Ascend, |it| {
        it.me.dreaming.map(|_| text!(it, "dreams.wake"))
    });
}
