//! Giving things to the player from outside a system.

use bevy::{ecs::component::Mutable, prelude::*};

use super::{EventKind, Item, Pack, Position, Run, Uids, Unidentified};
use crate::content::Content;

/// Changes one of the player's components, if they have it.
pub fn edit<C: Component<Mutability = Mutable>, T>(
    world: &mut World,
    player: Entity,
    change: impl FnOnce(&mut C) -> T,
) -> Option<T> {
    world
        .get_mut::<C>(player)
        .map(|mut component| change(&mut component))
}

/// Puts something in the pack, or at the player's feet if that is full. They are told what it is.
///
/// In a place that they cannot come back to, the pack takes it however full it is.
pub fn hand_over(world: &mut World, player: Entity, item: Item) {
    let content = world.resource::<Content>().clone();
    world.resource_mut::<Unidentified>().reveal(item.kind);
    let can_be_left = world.resource::<Run>().floor.is_lasting();
    let stow = |pack: &mut Pack| {
        (!can_be_left || pack.has_room_for(item, &content)).then(|| pack.add(item))
    };
    if edit(world, player, stow).flatten().is_none()
        && let Some(&here) = world.get::<Position>(player)
    {
        let uid = world.resource_mut::<Uids>().fresh();
        world.spawn((uid, here, item));
        world.write_message(EventKind::HadNoRoomFor(item).of(player));
    }
}
