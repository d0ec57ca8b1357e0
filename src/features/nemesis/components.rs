//! Which visits have been paid, and the name that the visitor goes by.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    content::{Content, say},
    engine::{Identity, Killer, Monster, SaveComponent},
};

pub fn plugin(app: &mut App) {
    app.save_component::<VisitsPaid>("nemesis_visits")
        .save_component::<Nemesis>("nemesis");
}

/// On the player: every visit before this place in the list has been paid or passed over.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct VisitsPaid(pub usize);

/// The number picks a name from the list.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[component(on_insert = give_name)]
pub struct Nemesis(pub u16);

fn give_name(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let content = world.resource::<Content>();
    if let Some((&Nemesis(lot), &Monster(kind))) = world.get(entity).zip(world.get(entity))
        && let Some(name) = content
            .campaign
            .nemesis
            .names
            .iter()
            .cycle()
            .nth(lot.into())
    {
        let identity = Identity {
            name: name.clone(),
            title: say!(content, "nemesis.title", name, kind = content[kind].name),
            colour: None,
            as_killer: Killer::Monster(kind),
        };
        world.commands().entity(entity).insert(identity);
    }
}
