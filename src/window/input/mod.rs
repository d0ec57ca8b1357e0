//! Taking each key and click from the queue, in the light of the last.

mod aiming;
mod orders;
mod perform;
mod pointer;
mod wheel;

use bevy::prelude::*;

pub use self::perform::carry_out_at_once;
use super::{replay::Viewer, underway::Underway};
use crate::{
    content::Order,
    features::controls::ui::{key_commands::KeyCommands, requests::Attempt},
    widgets::{
        Awake, Choice, Frame, GiveOrder, Input, Inputs, KeyPress, Kit, Menus, press_in_menu,
        sit_out_burst,
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        pointer::plugin,
        wheel::plugin,
        orders::plugin,
        aiming::plugin,
        perform::plugin,
    ))
    .add_systems(
        Update,
        (sit_out_burst, take_inputs, perform::carry_on)
            .chain()
            .in_set(Frame::Play),
    );
}

/// It needs the whole world, since an input can play a turn, and the next must see what came of that.
fn take_inputs(world: &mut World) {
    while let Some(input) = world.resource_mut::<Inputs>().pop() {
        world.resource_mut::<Awake>().stay();
        let choice = match input {
            Input::Choose(choice) => Some(choice),
            Input::Key(key) if world.resource::<Menus>().top().is_some() => {
                press_in_menu(world, &key)
            }
            Input::Key(key) => press_in_play(world, &key),
        };
        if let Some(choice) = choice {
            world.resource_mut::<Underway>().0 = None;
            choice.carry_out(world);
        }
    }
}

fn press_in_play(world: &World, key: &KeyPress) -> Option<Choice> {
    if key.is_repeat && world.resource::<Underway>().0.is_some() {
        return None;
    }
    let of_a_plugin = || {
        let action = key
            .characters()
            .find_map(|it| world.resource::<KeyCommands>().action(it));
        action
            .filter(|_| !world.contains_resource::<Viewer>())
            .map(|it| Choice::of(Attempt(it)))
    };
    let order = key.order(&world.resource::<Kit>().keymap);
    // A key that is only being held down must not use up a whole stack.
    if key.is_repeat && matches!(order, Some(Order::Spell(_))) {
        return None;
    }
    order
        .map(|it| Choice::of(GiveOrder(it)))
        .or_else(of_a_plugin)
}
