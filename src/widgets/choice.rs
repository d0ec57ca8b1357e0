//! What a button, a key or an entry of a menu does when it is chosen.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{content::Order, engine::trigger_now};

/// Something to do to the world, once the inputs before it have been dealt with.
#[derive(Clone)]
pub struct Choice(Arc<dyn Fn(&mut World) + Send + Sync>);

impl Choice {
    pub fn new(deed: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self(Arc::new(deed))
    }

    /// Triggers an event, for whichever part of the program handles it.
    pub fn of<E: Clone + for<'a> Event<Trigger<'a>: Default>>(event: E) -> Self {
        Self::new(move |world| trigger_now(world, event.clone()))
    }

    pub fn carry_out(&self, world: &mut World) {
        self.0(world);
    }
}

/// The player has pressed the key or the button for an order.
#[derive(Event, Clone, Copy)]
pub struct GiveOrder(pub Order);
