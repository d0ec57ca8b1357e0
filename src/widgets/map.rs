//! Where things are drawn on the map, for the window and for the features that add to it.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    math::Vec2,
    prelude::{default, *},
    sprite::Text2dShadow,
};
use image::{Rgba, RgbaImage};

use super::{Kit, Type, own_look};
use crate::{
    content::{SPRITE_SIDE, Tone},
    grid::Cell,
};

/// A cell's side, in world units: one for each pixel of a sprite.
pub const CELL: f32 = SPRITE_SIDE as f32;

/// From back to front. Light falls only on the terrain, so everything in front stays legible.
#[derive(Clone, Copy)]
pub enum Layer {
    Ground,
    Edges,
    Furniture,
    Glow,
    Lamps,
    Overlay,
    Items,
    Clouds,
    Creatures,
    Marks,
    Effects,
    Captions,
}

impl Layer {
    pub fn at(self, point: Vec2) -> Transform {
        Transform::from_translation(point.extend(self as u8 as f32))
    }

    pub fn on(self, cell: Cell) -> Transform {
        self.at(centre_of(cell))
    }
}

pub fn centre_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, -cell.y as f32) * CELL
}

pub fn cell_at(point: Vec2) -> Cell {
    let cell = (point / CELL).round();
    Cell::new(cell.x as i32, -cell.y as i32)
}

/// A soft white disc, for haloes and shadows.
#[derive(Resource)]
pub struct Glow(Handle<Image>);

impl FromWorld for Glow {
    fn from_world(world: &mut World) -> Self {
        const SIDE: u32 = 64;
        let disc = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let from_centre = (UVec2::new(x, y).as_vec2() + 0.5) / SIDE as f32 * 2.0 - 1.0;
            Rgba([
                255,
                255,
                255,
                (255.0 * (1.0 - from_centre.length()).max(0.0).powi(2)) as u8,
            ])
        });
        let mut image = Image::from_dynamic(disc.into(), true, RenderAssetUsages::default());
        image.sampler = ImageSampler::linear();
        Self(world.resource_mut::<Assets<Image>>().add(image))
    }
}

impl Glow {
    /// A thin line between two cells, and the glow round it.
    pub fn thread(&self, from: Cell, to: Cell, tint: Color) -> [(Sprite, Transform); 2] {
        let (start, end) = (centre_of(from), centre_of(to));
        let place = Layer::Items
            .at(start.midpoint(end))
            .with_rotation(Quat::from_rotation_z((end - start).to_angle()));
        let length = start.distance(end);
        [
            (Sprite::from_color(tint, Vec2::new(length, 1.0)), place),
            (
                self.sprite(tint.with_alpha(0.6), Vec2::new(1.6 * length, CELL / 2.0)),
                place,
            ),
        ]
    }

    pub fn sprite(&self, colour: Color, size: Vec2) -> Sprite {
        Sprite {
            image: self.0.clone(),
            color: colour,
            custom_size: Some(size),
            ..default()
        }
    }
}

#[derive(Component)]
pub struct MapCamera;

/// On the figure of a creature that has just been drawn. Features give it their bars and badges as children.
#[derive(Component)]
pub struct FigureOf(pub Entity);

/// A small sprite at the head of a figure.
pub fn figure_badge(kit: &Kit, sprite: &str, tone: Tone) -> impl Bundle + use<> {
    let badge = Sprite {
        color: kit.tone(tone),
        ..kit.atlas.sprite(own_look(sprite))
    };
    (badge, Transform::from_xyz(2.0, 3.0, 0.6))
}

/// Words on the map, which keep the interface's size at any zoom.
#[derive(Component)]
pub struct MapLabel;

/// A few words over the head of a figure.
pub fn figure_label(kit: &Kit, words: &str) -> impl Bundle + use<> {
    let shadow = Text2dShadow {
        offset: Vec2::new(1.0, -1.0),
        color: Color::BLACK,
    };
    (
        MapLabel,
        Text2d::new(words),
        kit.font(Type::SmallBold),
        TextColor(kit.tone(Tone::Plain)),
        shadow,
        Transform::from_xyz(0.0, 0.8 * CELL, 2.0),
    )
}
