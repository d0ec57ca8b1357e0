//! Knowing whether any entity has a component, without a query.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use bevy::prelude::*;

/// How many entities have a component. Observers keep the count, so reading it needs no access to the world.
#[derive(Clone)]
pub(super) struct Headcount(Arc<AtomicUsize>);

impl Headcount {
    pub fn of<C: Component>(world: &mut World) -> Self {
        let bearers = world.query_filtered::<(), With<C>>().iter(world).count();
        let count = Self(Arc::new(bearers.into()));
        let (added, removed) = (count.0.clone(), count.0.clone());
        world.add_observer(move |_: On<Add, C>| _ = added.fetch_add(1, Relaxed));
        world.add_observer(move |_: On<Remove, C>| _ = removed.fetch_sub(1, Relaxed));
        count
    }

    pub fn is_zero(&self) -> bool {
        self.0.load(Relaxed) == 0
    }
}
