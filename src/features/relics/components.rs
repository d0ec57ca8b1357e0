//! Being held by an a'dam.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    content::Content,
    engine::{AddHandler, Demand, Freed, HeldBy, SaveComponent, Uid},
};

pub fn plugin(app: &mut App) {
    app.save_component::<Collared>("collared")
        .add_handler(|world, Freed(creature)| _ = world.entity_mut(creature).remove::<Collared>());
}

/// The player wears an enemy's a'dam.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[component(on_insert = take_hold, on_remove = let_go)]
pub struct Collared {
    pub by: Uid,
    /// Has harmed its holder this round.
    pub has_rebelled: bool,
    #[serde(default)]
    pub order: Option<LeashOrder>,
    /// How many orders have been obeyed on end.
    #[serde(default)]
    pub obeyed: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LeashOrder {
    pub demand: Demand,
    pub turns_left: u8,
}

fn take_hold(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&Collared { by, .. }) = world.get(entity) {
        let reach = world.resource::<Content>().rules.relics.leash_length;
        world
            .commands()
            .entity(entity)
            .insert(HeldBy { holder: by, reach });
    }
}

fn let_go(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.commands().entity(entity).try_remove::<HeldBy>();
}
