//! Bars that fill from the left.

use bevy::{
    math::Vec2,
    prelude::{default, *},
};

use crate::{
    content::{Rgb, Tone},
    widgets::{Kit, Type, colour, row},
};

pub fn gauge_fill(kit: &Kit, fraction: f32, fill: Rgb) -> impl Bundle + use<> {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        width: percent(100.0 * fraction.clamp(0.0, 1.0)),
        height: percent(100),
        border_radius: kit.rounded(),
        ..default()
    };
    let shades = vec![
        colour(fill).lighter(0.04).into(),
        colour(fill).darker(0.03).into(),
    ];
    (
        node,
        BackgroundGradient::from(LinearGradient::to_bottom(shades)),
        Pickable::IGNORE,
    )
}

pub fn gauge(
    kit: &Kit,
    label: String,
    value: String,
    fraction: f32,
    tint: Rgb,
) -> impl Bundle + use<> {
    let shadow = TextShadow {
        offset: Vec2::ONE,
        color: Color::BLACK.with_alpha(0.8),
    };
    let node = Node {
        height: px(kit.theme.size.text + 8),
        padding: UiRect::horizontal(px(7)),
        justify_content: JustifyContent::SpaceBetween,
        border_radius: kit.rounded(),
        ..row(px(0))
    };
    (
        node,
        BackgroundColor(colour(kit.theme.surface.raised)),
        children![
            gauge_fill(kit, fraction, tint),
            (kit.label(label, Type::Bold, Tone::Plain), shadow),
            (kit.label(value, Type::Body, Tone::Plain), shadow),
        ],
    )
}
