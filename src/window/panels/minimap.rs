//! The known floor in miniature.

use bevy::{
    asset::RenderAssetUsages,
    math::IVec2,
    prelude::{default, *},
};
use image::{Rgba, RgbaImage};

use crate::{
    content::{HazardKind, Order, Rgb, Stairs, Tone, say, text},
    engine::view::{Card, Knowledge, names},
    grid::Cell,
    widgets::{Choice, GiveOrder, Kit, OnPress, Tip, Type, colour, refill, row},
};

const HEIGHT: i32 = 114;
const LARGEST_CELL: f32 = 6.0;

#[derive(Component)]
pub struct Panel;

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<Panel>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    mut images: ResMut<Assets<Image>>,
) {
    let dots = dots(&knowledge, &kit);
    let point = |cell: Cell| IVec2::new(cell.x, cell.y);
    let start = IRect::from_corners(point(knowledge.here()), point(knowledge.here()));
    let bounds = dots
        .iter()
        .fold(start, |bounds, it| bounds.union_point(point(it.0)));
    let size = (bounds.size() + 1).as_uvec2();

    let mut picture = RgbaImage::new(size.x, size.y);
    for (cell, Rgb([red, green, blue])) in dots {
        let at = (point(cell) - bounds.min).as_uvec2();
        picture.put_pixel(at.x, at.y, Rgba([red, green, blue, 255]));
    }
    let image = images.add(Image::from_dynamic(
        picture.into(),
        true,
        RenderAssetUsages::default(),
    ));
    let room = IVec2::new(kit.theme.size.sidebar - 4 * kit.theme.size.gap, HEIGHT).as_vec2();
    let fitting = (room / size.as_vec2()).min_element().min(LARGEST_CELL);
    let shown = size.as_vec2()
        * if fitting >= 1.0 {
            fitting.floor()
        } else {
            fitting
        };

    let (content, depth) = (&knowledge.content, knowledge.run.floor.depth());
    let legend = Card::new(say!(
        content,
        "minimap.depth_of",
        depth,
        last_depth = content.last_depth()
    ))
    .line(
        Tone::Plain,
        say!(content, "minimap.turn_you_are", turn = knowledge.clock.turn),
    )
    .line(Tone::Warning, text!(content, "minimap.stairs_down"))
    .line(Tone::Good, text!(content, "minimap.stairs_up"))
    .line(Tone::Ghostly, text!(content, "minimap.items"))
    .line(Tone::Danger, text!(content, "minimap.monsters"))
    .line(
        Tone::Faint,
        say!(
            content,
            "minimap.click_or_press",
            key = kit.keymap.label(Order::Map)
        ),
    );
    refill(&mut commands, *panel, |panel| {
        panel.spawn((
            Node {
                height: px(1),
                ..default()
            },
            BackgroundColor(colour(kit.theme.surface.border)),
        ));
        let place = names::place(content, &knowledge.run.road, knowledge.run.floor);
        panel.spawn((
            Node {
                overflow: Overflow::clip_x(),
                ..default()
            },
            children![kit.paragraph(&place, Type::Bold, Tone::Plain)],
        ));
        panel.spawn((
            Node {
                height: px(HEIGHT),
                justify_content: JustifyContent::Center,
                ..row(px(0))
            },
            Tip(legend),
            OnPress(Choice::of(GiveOrder(Order::Map))),
            children![(
                Node {
                    width: px(shown.x),
                    height: px(shown.y),
                    ..default()
                },
                ImageNode::new(image)
            )],
        ));
    });
}

/// What to draw, later over earlier.
fn dots(knowledge: &Knowledge, kit: &Kit) -> Vec<(Cell, Rgb)> {
    let (map, text) = (&kit.theme.map, &kit.theme.text);
    let terrain = knowledge.floor.map.tiles().map(|(cell, tile)| {
        let terrain = &knowledge.content[tile];
        let dot = match terrain.stairs {
            Some(Stairs::Down) => text.warning,
            Some(Stairs::Up) => text.good,
            None if terrain
                .hazard
                .as_ref()
                .is_some_and(|it| matches!(it.kind, HazardKind::Lava | HazardKind::Fire)) =>
            {
                kit.theme.bar.orange
            }
            None if terrain
                .hazard
                .as_ref()
                .is_some_and(|it| it.kind == HazardKind::Chasm) =>
            {
                kit.theme.surface.void
            }
            None if terrain.portal.is_some() || terrain.is_mechanism() => text.source,
            None if terrain.wet => kit.theme.gauge.mana,
            None if terrain.opens_to.is_some() => kit.theme.bar.brown,
            None if terrain.solid => map.minimap_wall,
            None => map.minimap_floor,
        };
        (cell, dot)
    });
    terrain
        .chain(
            knowledge
                .floor
                .map
                .items
                .iter()
                .map(|known| (known.cell, text.ghostly)),
        )
        .chain(knowledge.creatures.everyone().iter().map(|contact| {
            (
                contact.cell,
                if contact.is_friend() {
                    text.source
                } else {
                    text.danger
                },
            )
        }))
        .chain([(knowledge.here(), Rgb::WHITE)])
        .collect()
}
