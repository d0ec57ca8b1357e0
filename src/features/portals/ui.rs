//! The keys of the stairs also step through a gateway, a waystone or a doorway.

use bevy::prelude::*;

use super::view::{can_step_through, portal_underfoot};
use crate::{
    content::{Order, Portal, text},
    engine::Action,
    features::controls::ui::{
        orders::{AddOrder, ButtonGroup},
        requests::Attempt,
    },
    widgets::Choice,
};

pub fn plugin(app: &mut App) {
    app.add_order(Order::Descend, |knowledge, _| {
        can_step_through(knowledge).then(step_through)
    })
    .add_order(Order::Ascend, |knowledge, _| {
        let leads_back = matches!(
            portal_underfoot(knowledge),
            Some(Portal::Back | Portal::Waystone)
        );
        (leads_back && knowledge.me.dreaming.is_none()).then(step_through)
    })
    .add_button(ButtonGroup::Offers, Order::Descend, |it| {
        can_step_through(it).then_some(text!(it, "portals.step_through"))
    });
}

fn step_through() -> Choice {
    Choice::of(Attempt(Action::EnterGateway))
}
