//! The keys and buttons that shut, lock and bar doors.

use bevy::prelude::*;

use super::view::{doors_to_bar, doors_to_shut, has_spike};
use crate::{
    content::{Line, Order, text},
    engine::Action,
    features::controls::ui::{
        modes::{Controls, Mode},
        orders::{AddOrder, ButtonGroup},
        requests::{Attempt, decline},
    },
    widgets::Choice,
};

pub fn plugin(app: &mut App) {
    app.add_order(Order::CloseDoor, |knowledge, _| {
        Some(work_door(doors_to_shut(knowledge)))
    })
    .add_order(Order::BarDoor, |knowledge, _| {
        Some(work_door(doors_to_bar(knowledge)))
    })
    .add_button(
        ButtonGroup::Doors,
        Order::CloseDoor,
        |knowledge| match doors_to_shut(knowledge)[..] {
            [] => None,
            [Action::Lock(_)] => Some(text!(knowledge, "doors.lock")),
            _ => Some(text!(knowledge, "doors.shut")),
        },
    )
    .add_button(ButtonGroup::Doors, Order::BarDoor, |knowledge| {
        (has_spike(knowledge) && !doors_to_bar(knowledge).is_empty())
            .then_some(text!(knowledge, "doors.bar"))
    });
}

/// Asks which, if there is more than one.
fn work_door(choices: Vec<Action>) -> Choice {
    match choices[..] {
        [] => decline(Line("NoDoor")),
        [action] => Choice::of(Attempt(action)),
        _ => Choice::new(move |world| {
            let mut controls = world.resource_mut::<Controls>();
            (controls.mode, controls.choices) = (Mode::ChoosingDoor, choices.clone());
        }),
    }
}
