//! The places round the map that features can fill, and what the pointer is on.

use bevy::{ecs::system::SystemParam, math::Vec2, prelude::*};

use super::Kit;
use crate::{engine::view::Card, grid::Cell};

/// The part of the window through which the map shows.
#[derive(Component)]
pub struct MapArea;

/// A strip along the foot of the map, which is as high as what is put in it.
#[derive(Component)]
pub struct MapFooter;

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

/// Fills a panel as [`refill`] does, but keeps each child that would be drawn as it already is. Laying out text is
/// costly, and a turn changes little of it. `P` is all that a child's looks depend on, besides the [`Kit`].
#[derive(SystemParam)]
pub struct Parts<'w, 's, P: Component + PartialEq> {
    commands: Commands<'w, 's>,
    kit: Res<'w, Kit>,
    children: Query<'w, 's, &'static Children>,
    shown: Query<'w, 's, &'static P>,
}

impl<P: Component + PartialEq> Parts<'_, '_, P> {
    /// A bundle that comes with a part is put on its child afresh, whether or not that is kept.
    pub fn show(
        &mut self,
        panel: Entity,
        parts: impl IntoIterator<Item = (P, Option<impl Bundle>)>,
        draw: impl Fn(&P, &Kit, &mut EntityCommands),
    ) {
        let before = self.children.get(panel).map_or(&[][..], |it| it);
        let (mut spare, mut now) = (before.to_vec(), Vec::new());
        for (part, bundle) in parts {
            let is_same = |&it: &Entity| !self.kit.is_changed() && self.shown.get(it) == Ok(&part);
            let child = match spare.iter().position(is_same) {
                Some(place) => spare.remove(place),
                None => {
                    let mut child = self.commands.spawn(ChildOf(panel));
                    draw(&part, &self.kit, &mut child);
                    child.insert(part).id()
                }
            };
            if let Some(bundle) = bundle {
                self.commands.entity(child).insert(bundle);
            }
            now.push(child);
        }
        spare
            .into_iter()
            .for_each(|it| self.commands.entity(it).despawn());
        if now != before {
            self.commands.entity(panel).replace_children(&now);
        }
    }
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
