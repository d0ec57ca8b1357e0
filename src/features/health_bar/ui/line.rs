//! One line of the list of health bars.

use bevy::prelude::*;

use super::bar::bracketed;
use crate::{
    content::{Look, Tone},
    features::health_bar::components::HealthBar,
    widgets::{Kit, Type, column, rest_of_row, row},
};

pub const ROW_HEIGHT: f32 = 42.0;
/// Room for the words beside a bar, so that the bars line up.
const STATE_WIDTH: f32 = 118.0;

#[derive(Component, PartialEq)]
pub enum Line {
    Note(String),
    Heading(String),
    Row(Row),
}

#[derive(PartialEq)]
pub struct Row {
    pub name: String,
    pub tone: Tone,
    pub look: Look,
    pub tint: Color,
    pub state: String,
    pub bar: HealthBar,
    pub is_target: bool,
}

impl Line {
    pub fn draw(&self, kit: &Kit, entry: &mut EntityCommands) {
        match self {
            Self::Note(note) => _ = entry.insert(kit.label(note, Type::Body, Tone::Faint)),
            Self::Heading(heading) => {
                let node = Node {
                    padding: UiRect::axes(kit.gap(), px(3)),
                    flex_shrink: 0.0,
                    ..default()
                };
                entry.insert((
                    node,
                    children![kit.label(heading, Type::SmallBold, Tone::Faint)],
                ));
            }
            Self::Row(row) => row.draw(kit, entry),
        }
    }
}

impl Row {
    fn draw(&self, kit: &Kit, entry: &mut EntityCommands) {
        let node = Node {
            height: px(ROW_HEIGHT - 1.0),
            padding: UiRect::horizontal(px(5)),
            border_radius: kit.rounded(),
            ..row(px(6))
        };
        match self.is_target {
            true => entry.insert(kit.surface(node, kit.theme.surface.raised, true)),
            false => entry.insert(Node {
                border: UiRect::all(px(1)),
                ..node
            }),
        };
        let icon = (
            Node {
                width: px(32),
                height: px(32),
                flex_shrink: 0.0,
                ..default()
            },
            kit.atlas.node(self.look).with_color(self.tint),
            Pickable::IGNORE,
        );
        let name = kit.paragraph(&self.name, Type::Body, self.tone);
        let state = (
            Node {
                min_width: px(STATE_WIDTH),
                justify_content: JustifyContent::End,
                ..row(px(0))
            },
            Pickable::IGNORE,
            children![kit.label(&self.state, Type::Small, Tone::Faint)],
        );
        let bar = (
            rest_of_row(column(px(0))),
            Pickable::IGNORE,
            children![bracketed(kit, &self.bar)],
        );
        let below = (row(px(4)), Pickable::IGNORE, children![bar, state]);
        let words = (
            rest_of_row(column(px(3))),
            Pickable::IGNORE,
            children![name, below],
        );
        entry.insert(children![icon, words]);
    }
}
