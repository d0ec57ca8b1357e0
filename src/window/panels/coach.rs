//! Shows the tutorial's step or the hint.

use bevy::prelude::*;

use crate::{
    content::{Order, Tone},
    features::controls::ui::modes::{Controls, Mode},
    widgets::{Choice, Kit, OnPress, Type, column, refill, row},
    window::{coaching::Coaching, lifecycle::read_on},
};

#[derive(Component)]
pub struct Panel;

pub fn node() -> Node {
    Node {
        position_type: PositionType::Absolute,
        top: px(48),
        right: px(8),
        width: px(300),
        max_width: percent(42),
        ..default()
    }
}

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<Panel>>,
    coaching: Res<Coaching>,
    kit: Res<Kit>,
    controls: Res<Controls>,
) {
    // While aiming or looking, Enter has another meaning and the map matters more.
    let is_in_the_way = coaching.awaits_reading() && controls.mode != Mode::Moving;
    refill(&mut commands, *panel, |panel| {
        let Some(card) = coaching.card.as_ref().filter(|_| !is_in_the_way) else {
            return;
        };
        let sheet = Node {
            padding: UiRect::axes(px(10), px(8)),
            width: percent(100),
            ..column(px(5))
        };
        panel
            .spawn(kit.surface(sheet, kit.theme.surface.panel, true))
            .with_children(|sheet| {
                sheet.spawn(kit.paragraph(&card.title, Type::Bold, Tone::Warning));
                for (tone, line) in &card.lines {
                    sheet.spawn(kit.paragraph(line, Type::Body, *tone));
                }
                if let Some(label) = coaching.button {
                    sheet.spawn(row(px(0))).with_children(|row| {
                        row.spawn(kit.button(Order::Confirm, label))
                            .insert(OnPress(Choice::new(read_on)));
                    });
                }
            });
    });
}
