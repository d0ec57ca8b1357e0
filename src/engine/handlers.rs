//! Answering an event with the whole world, for what one part asks of another that it cannot name.

use bevy::prelude::*;

pub trait AddHandler {
    fn add_handler<E: Event + Clone>(&mut self, handler: fn(&mut World, E)) -> &mut Self;
}

impl AddHandler for App {
    fn add_handler<E: Event + Clone>(&mut self, handler: fn(&mut World, E)) -> &mut Self {
        self.add_observer(move |event: On<E>, mut commands: Commands| {
            let event = event.event().clone();
            commands.queue(move |world: &mut World| handler(world, event));
        })
    }
}

/// Triggers an event, and returns once its handlers have run.
pub fn trigger_now<'a>(world: &mut World, event: impl Event<Trigger<'a>: Default>) {
    world.trigger(event);
    world.flush();
}
