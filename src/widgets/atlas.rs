//! Packs every sprite, in every colour that the content gives it, into one texture.

use std::collections::BTreeMap;

use bevy::{
    asset::RenderAssetUsages,
    platform::collections::HashMap,
    prelude::{default, *},
};
use image::{Rgba, RgbaImage};
use itertools::Itertools;

use crate::content::{Id, LARGE_SPRITE_SIDE, Look, Rgb, SPRITE_SIDE, SpriteFile};

/// Each sprite's edge is repeated into the space round it, so that no neighbour bleeds in.
pub const SPACING: u32 = 2;
const PITCH: u32 = SPRITE_SIDE + SPACING;
/// These fit a texture of 4096 pixels a side, which any adapter has. The rest are drawn untinted.
const MOST_LOOKS: usize = 50_000;

/// Something that has a place in the atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Look(Look),
    /// The lit edges of a wall's top.
    Rim(Sides),
    /// The shade that walls throw on the floor beside them.
    Shade(Sides),
}

/// North, east, south and west.
pub type Sides = [bool; 4];

#[derive(Default)]
pub struct Atlas {
    pub image: Handle<Image>,
    columns: u32,
    indices: HashMap<Tile, u32>,
    /// The looks of large sprites, each whole in a texture of its own. The atlas has them at half size.
    large: HashMap<Look, Handle<Image>>,
}

impl Atlas {
    pub fn pack(
        sprites: &BTreeMap<Id<SpriteFile>, RgbaImage>,
        looks: Vec<Look>,
        images: &mut Assets<Image>,
    ) -> Self {
        let plain = sprites.keys().map(|&sprite| Look(sprite, Rgb::WHITE));
        let sides = || (0..16).map(|bits| std::array::from_fn(|side| bits >> side & 1 == 1));
        let tiles = (plain
            .chain(looks.into_iter().unique())
            .take(MOST_LOOKS)
            .map(Tile::Look))
        .chain(sides().map(Tile::Rim))
        .chain(sides().map(Tile::Shade));
        let mut indices = HashMap::new();
        for tile in tiles {
            let next = indices.len() as u32;
            indices.entry(tile).or_insert(next);
        }

        let columns = (indices.len() as u32).isqrt() + 1;
        let whole = |tile: &Tile| {
            let &Tile::Look(look) = tile else {
                return None;
            };
            let mut sprite = sprites
                .get(&look.0)
                .filter(|it| it.width() == LARGE_SPRITE_SIDE)?
                .clone();
            sprite.pixels_mut().for_each(|it| *it = tinted(*it, look.1));
            Some((
                look,
                images.add(Image::from_dynamic(
                    sprite.into(),
                    true,
                    RenderAssetUsages::default(),
                )),
            ))
        };
        let large = indices.keys().filter_map(whole).collect();
        let mut atlas = Self {
            image: default(),
            columns,
            indices,
            large,
        };
        let mut sheet = RgbaImage::new(SPACING + columns * PITCH, SPACING + columns * PITCH);
        for (&tile, &index) in &atlas.indices {
            let corner = atlas.corner(index) - 1;
            for (x, y) in (0..PITCH).flat_map(|y| (0..PITCH).map(move |x| (x, y))) {
                let inside = |along: u32| along.saturating_sub(1).min(SPRITE_SIDE - 1);
                sheet.put_pixel(
                    corner.x + x,
                    corner.y + y,
                    pixel(sprites, tile, inside(x), inside(y)),
                );
            }
        }
        atlas.image = images.add(Image::from_dynamic(
            sheet.into(),
            true,
            RenderAssetUsages::default(),
        ));
        atlas
    }

    /// A look that was not packed is drawn untinted.
    pub fn index(&self, tile: Tile) -> u32 {
        let untinted = || match tile {
            Tile::Look(Look(sprite, _)) => self.indices.get(&Tile::Look(Look(sprite, Rgb::WHITE))),
            _ => None,
        };
        self.indices
            .get(&tile)
            .or_else(untinted)
            .copied()
            .unwrap_or(0)
    }

    pub fn sprite(&self, look: Look) -> Sprite {
        Sprite {
            image: self.image.clone(),
            rect: Some(self.rect(look)),
            ..default()
        }
    }

    /// For a creature, which may be large.
    pub fn figure(&self, look: Look) -> Sprite {
        self.large
            .get(&look)
            .map_or_else(|| self.sprite(look), |it| Sprite::from_image(it.clone()))
    }

    pub fn is_large(&self, look: Look) -> bool {
        self.large.contains_key(&look)
    }

    pub fn node(&self, look: Look) -> ImageNode {
        match self.large.get(&look) {
            Some(image) => ImageNode::new(image.clone()),
            None => ImageNode::new(self.image.clone()).with_rect(self.rect(look)),
        }
    }

    fn rect(&self, look: Look) -> Rect {
        let corner = self.corner(self.index(Tile::Look(look))).as_vec2();
        Rect::from_corners(corner, corner + SPRITE_SIDE as f32)
    }

    fn corner(&self, index: u32) -> UVec2 {
        UVec2::new(index % self.columns, index / self.columns) * PITCH + SPACING
    }
}

/// One of the sprites that the window itself uses, such as `marks/asleep`.
pub fn own_look(name: &str) -> Look {
    Look(Id::new(name), Rgb::WHITE)
}

fn pixel(sprites: &BTreeMap<Id<SpriteFile>, RgbaImage>, tile: Tile, x: u32, y: u32) -> Rgba<u8> {
    // How far the pixel is from the nearest of some sides.
    let depth = |sides: Sides, reach: [u32; 4]| {
        let distances = [y, SPRITE_SIDE - 1 - x, SPRITE_SIDE - 1 - y, x];
        let within = (0..4).filter(|&side| sides[side] && distances[side] < reach[side]);
        within
            .map(|side| distances[side] as f32 / reach[side] as f32)
            .reduce(f32::min)
    };
    let fade = |strength: f32, depth: Option<f32>| {
        depth.map_or(0, |depth| (strength * (1.0 - depth)) as u8)
    };
    match tile {
        Tile::Look(Look(sprite, colour)) => sprites.get(&sprite).map_or(Rgba([0; 4]), |image| {
            let scale = image.width() / SPRITE_SIDE;
            tinted(*image.get_pixel(x * scale, y * scale), colour)
        }),
        Tile::Rim(sides) => Rgba([225, 215, 205, fade(70.0, depth(sides, [2; 4]))]),
        Tile::Shade(sides) => Rgba([4, 2, 12, fade(165.0, depth(sides, [6, 3, 0, 3]))]),
    }
}

/// Pure greys take the colour, and everything else keeps its own.
fn tinted(Rgba([red, green, blue, alpha]): Rgba<u8>, Rgb(colour): Rgb) -> Rgba<u8> {
    let [red, green, blue] = match red == green && green == blue {
        true => colour.map(|channel| (u16::from(channel) * u16::from(red) / 255) as u8),
        false => [red, green, blue],
    };
    Rgba([red, green, blue, alpha])
}
