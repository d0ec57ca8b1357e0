//! The places round the map that features can fill, and what the pointer is on.

use bevy::{math::Vec2, prelude::*};

use crate::{engine::view::Card, grid::Cell};

/// The part of the window through which the map shows.
#[derive(Component)]
pub struct MapArea;

/// Empties a panel and fills it again.
pub fn refill(
    commands: &mut Commands,
    panel: Entity,
    fill: impl FnOnce(&mut ChildSpawnerCommands),
) {
    commands
        .entity(panel)
        .despawn_children()
        .with_children(fill);
}

/// The part of the sidebar under the player's own gauges.
#[derive(Component)]
pub struct SidebarList;

/// On a tooltip that has just been drawn about this creature.
#[derive(Component)]
pub struct TooltipOf(pub Entity);

/// What the pointer rests on. A key press puts it out of mind until it moves again.
#[derive(Resource, Clone, Default, PartialEq)]
pub enum Pointing {
    #[default]
    Nothing,
    Cell(Cell),
    /// Something in a panel that explains itself, and its centre in the window.
    Tip(Card, Vec2),
}

/// The pointer has moved since the last key was pressed.
#[derive(Resource, Default, PartialEq)]
pub struct PointerInUse(pub bool);
