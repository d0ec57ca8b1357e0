//! Icons, surfaces, buttons and cards.

use bevy::prelude::*;

use crate::{
    content::{Look, Order, Rgb, Tone},
    engine::view::Card,
    widgets::{Choice, GiveOrder, Kit, Type, colour, row},
};

/// What pressing this node does. It lights up under the pointer.
#[derive(Component, Clone)]
pub struct OnPress(pub Choice);

/// What is in this node is meant to run past its edge.
#[derive(Component)]
pub struct Scrolls;

/// What hovering over this node explains.
#[derive(Component, Clone)]
pub struct Tip(pub Card);

impl Kit {
    pub fn icon(&self, look: Look, side: i32) -> impl Bundle + use<> {
        let node = Node {
            width: px(side),
            height: px(side),
            flex_shrink: 0.0,
            ..default()
        };
        (node, self.atlas.node(look), Pickable::IGNORE)
    }

    /// A bordered surface. A chosen one takes the accent colour.
    pub fn surface(&self, node: Node, fill: Rgb, is_chosen: bool) -> impl Bundle + use<> {
        let surface = &self.theme.surface;
        (
            Node {
                border: UiRect::all(px(1)),
                border_radius: self.rounded(),
                ..node
            },
            BackgroundColor(colour(fill)),
            BorderColor::all(colour(if is_chosen {
                surface.accent
            } else {
                surface.border
            })),
        )
    }

    /// The name of a key, drawn as one.
    pub fn keycap(&self, key: String) -> impl Bundle + use<> {
        let node = Node {
            min_width: px(17),
            padding: UiRect::axes(px(3), px(1)),
            justify_content: JustifyContent::Center,
            flex_shrink: 0.0,
            ..default()
        };
        (
            self.surface(node, self.theme.surface.panel, false),
            Pickable::IGNORE,
            children![self.label(key, Type::SmallBold, Tone::Warning)],
        )
    }

    /// A small button that gives an order, and names its key.
    pub fn button(&self, order: Order, label: &str) -> impl Bundle + use<> {
        let node = Node {
            padding: UiRect::new(px(2), px(6), px(2), px(2)),
            ..row(px(4))
        };
        (
            self.surface(node, self.theme.surface.raised, false),
            OnPress(Choice::of(GiveOrder(order))),
            children![
                self.keycap(self.keymap.label(order)),
                self.label(label, Type::Small, Tone::Plain)
            ],
        )
    }

    /// The lines of a card, under its title if it has one.
    pub fn card(&self, parent: &mut ChildSpawnerCommands, card: &Card) {
        if !card.title.is_empty() {
            parent.spawn(self.paragraph(&card.title, Type::Bold, Tone::Plain));
        }
        for (tone, line) in &card.lines {
            parent.spawn(self.paragraph(line, Type::Body, *tone));
        }
    }
}
