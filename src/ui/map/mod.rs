//! The dungeon itself: terrain, light, creatures, marks and motion.

mod camera;
mod effects;
mod figures;
mod fixtures;
mod insight;
mod light;
mod moments;
mod overlay;
mod terrain;
mod threads;

use bevy::{asset::RenderAssetUsages, image::ImageSampler, prelude::*};
use image::{Rgba, RgbaImage};

pub use camera::MapCamera;
pub use fixtures::mark_of;

use crate::{content::SPRITE_SIDE, grid::Cell};

/// A cell's side, in world units: one for each pixel of a sprite.
const CELL: f32 = SPRITE_SIDE as f32;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::BLACK))
        .init_resource::<Glow>()
        .add_plugins((
            camera::plugin,
            terrain::plugin,
            light::plugin,
            figures::plugin,
            fixtures::plugin,
            threads::plugin,
            overlay::plugin,
            insight::plugin,
            effects::plugin,
        ));
}

/// From back to front. Light falls only on the terrain, so everything in front stays legible.
#[derive(Clone, Copy)]
enum Layer {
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
    fn at(self, point: Vec2) -> Transform {
        Transform::from_translation(point.extend(self as u8 as f32))
    }

    fn on(self, cell: Cell) -> Transform {
        self.at(centre_of(cell))
    }
}

fn centre_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, -cell.y as f32) * CELL
}

pub fn cell_at(point: Vec2) -> Cell {
    let cell = (point / CELL).round();
    Cell::new(cell.x as i32, -cell.y as i32)
}

/// A soft white disc, for haloes and shadows.
#[derive(Resource)]
struct Glow(Handle<Image>);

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
    fn sprite(&self, colour: Color, size: Vec2) -> Sprite {
        Sprite {
            image: self.0.clone(),
            color: colour,
            custom_size: Some(size),
            ..default()
        }
    }
}
