//! Shows the tutorial's step or the hint.

use bevy::prelude::*;

use crate::{
    content::{Order, Tone},
    engine::{Uid, view::Knowledge},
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

        width: px(300),
        max_width: percent(42),
        ..default()
    }
}

/// It goes in whichever top corner is likely to hide fewer foes.
fn is_clearer_on_the_left(knowledge: &Knowledge) -> bool {
    let (here, foes) = (knowledge.here(), knowledge.creatures.contacts());
    let above = foes.iter().filter(|it| it.cell.y <= here.y);
    above.map(|it| (it.cell.x - here.x).signum()).sum::<i32>() > 0
}

pub fn draw(
    mut commands: Commands,
    panel: Single<(Entity, &mut Node), (With<Panel>, Without<Uid>)>,
    knowledge: Knowledge,
    coaching: Res<Coaching>,
    kit: Res<Kit>,
    controls: Res<Controls>,
) {
    // While aiming or looking, Enter has another meaning and the map matters more.
    let is_in_the_way = coaching.awaits_reading() && controls.mode != Mode::Moving;
    let (panel, mut place) = panel.into_inner();
    let (left, right) = match is_clearer_on_the_left(&knowledge) {
        true => (px(8), Val::Auto),
        false => (Val::Auto, px(8)),
    };
    if (place.left, place.right) != (left, right) {
        (place.left, place.right) = (left, right);
    }
    refill(&mut commands, panel, |panel| {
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
