//! One bar: in a panel, in a tooltip, and under a figure on the map.

use bevy::{
    math::Vec2,
    prelude::{default, *},
    sprite::Anchor,
};

use crate::{
    engine::view::{Foe, KnownCreatures},
    features::health_bar::components::{BarColour, Bracket, HealthBar},
    widgets::{FigureOf, Kit, TooltipOf, colour, row},
};

/// The bar itself, between its brackets.
pub fn bracketed(kit: &Kit, bar: &HealthBar) -> impl Bundle + use<> {
    let colours = &kit.theme.bar;
    let tint = colour(match bar.bracket {
        Bracket::Green => colours.green_bracket,
        Bracket::White => colours.white_bracket,
        Bracket::Grey => colours.grey_bracket,
    });
    let bracket = |left, right| {
        let border = UiRect::new(px(left), px(right), px(2), px(2));
        (
            Node {
                width: px(5),
                height: px(15),
                border,
                ..default()
            },
            BorderColor::all(tint),
            Pickable::IGNORE,
        )
    };
    (
        row(px(0)),
        Pickable::IGNORE,
        children![
            bracket(2, 0),
            (
                Node {
                    flex_grow: 1.0,
                    height: px(9),
                    ..default()
                },
                BackgroundColor(colour(kit.theme.surface.hovered)),
                Pickable::IGNORE,
                children![(
                    Node {
                        width: percent(100.0 * bar.fill),
                        min_width: px(2),
                        ..default()
                    },
                    BackgroundColor(bar_colour(kit, bar)),
                    Pickable::IGNORE,
                )],
            ),
            bracket(0, 2),
        ],
    )
}

pub fn bar_colour(kit: &Kit, bar: &HealthBar) -> Color {
    let colours = &kit.theme.bar;
    colour(match bar.colour {
        None => return Color::NONE,
        Some(BarColour::DarkBlue) => colours.dark_blue,
        Some(BarColour::Brown) => colours.brown,
        Some(BarColour::LightBlue) => colours.light_blue,
        Some(BarColour::Violet) => colours.violet,
        Some(BarColour::DarkGreen) => colours.dark_green,
        Some(BarColour::LightGreen) => colours.light_green,
        Some(BarColour::Yellow) => colours.yellow,
        Some(BarColour::Orange) => colours.orange,
        Some(BarColour::Red) => colours.red,
    })
}

pub fn add_to_tooltips(
    mut commands: Commands,
    kit: Res<Kit>,
    bars: Query<&HealthBar>,
    tooltips: Query<(Entity, &TooltipOf), Added<TooltipOf>>,
) {
    for (tooltip, &TooltipOf(creature)) in &tooltips {
        if let Ok(bar) = bars.get(creature) {
            let bar = commands.spawn(bracketed(&kit, bar)).id();
            commands.entity(tooltip).insert_child(0, bar);
        }
    }
}

pub fn add_to_figures(
    mut commands: Commands,
    kit: Res<Kit>,
    creatures: KnownCreatures,
    bars: Query<&HealthBar>,
    figures: Query<(Entity, &FigureOf), Changed<FigureOf>>,
) {
    let strip = |colour, size, at| {
        (
            Sprite::from_color(colour, size),
            Anchor::CENTER_LEFT,
            Transform::from_translation(at),
        )
    };
    for (figure, &FigureOf(creature)) in &figures {
        let is_resident = creatures
            .contact(creature)
            .and_then(|it| it.foe)
            .is_some_and(Foe::is_resident);
        if let (Ok(bar), false) = (bars.get(creature), is_resident) {
            let filled = Vec2::new((13.0 * bar.fill).max(1.0), 1.5);
            commands
                .entity(figure)
                .with_child(strip(
                    Color::BLACK,
                    Vec2::new(14.0, 2.5),
                    Vec3::new(-7.0, -8.25, 0.4),
                ))
                .with_child(strip(
                    bar_colour(&kit, bar),
                    filled,
                    Vec3::new(-6.5, -8.25, 0.5),
                ));
        }
    }
}
