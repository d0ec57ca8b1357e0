//! Packs every sprite, in every colour that the content gives it, into one texture.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{
    asset::RenderAssetUsages,
    platform::collections::HashMap,
    prelude::{default, *},
};
use image::{Rgba, RgbaImage};
use itertools::Itertools;

use super::CELL;
use crate::content::{Id, Look, Rgb, SPRITE_SIDE, SpriteFile};

/// Each sprite's edge is repeated into the space round it, so that no neighbour bleeds in.
pub const SPACING: u32 = 2;
/// Every adapter that the game runs on has textures this wide. Looks that do not fit are drawn untinted.
const WIDEST_SHEET: u32 = 8_192;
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
    /// Of each tile, in pixels: that of the finest sprite.
    pub side: u32,
    columns: u32,
    indices: HashMap<Tile, u32>,
    /// The looks of large sprites, each whole in a texture of its own. The atlas has them at the size of a cell.
    large: HashMap<Look, Handle<Image>>,
}

impl Atlas {
    pub fn pack(
        sprites: &BTreeMap<Id<SpriteFile>, RgbaImage>,
        looks: Vec<Look>,
        large: &BTreeSet<Id<SpriteFile>>,
        images: &mut Assets<Image>,
    ) -> Self {
        let side = sprites
            .iter()
            .filter(|it| !large.contains(it.0))
            .map(|it| it.1.width())
            .fold(SPRITE_SIDE, u32::max);
        let pitch = side + SPACING;
        let most_looks = MOST_LOOKS.min((WIDEST_SHEET / pitch - 2).pow(2) as usize);
        let plain = sprites.keys().map(|&sprite| Look(sprite, Rgb::WHITE));
        let sides = || (0..16).map(|bits| std::array::from_fn(|side| bits >> side & 1 == 1));
        // Most furniture has no grey to tint, and would be packed again for each region's colours.
        let greyed = sprites
            .iter()
            .filter(|it| it.1.pixels().any(|&it| is_tintable(it)));
        let tintable: BTreeSet<_> = greyed.map(|it| it.0).chain(large).collect();
        let tiles = (plain
            .chain(
                looks
                    .into_iter()
                    .unique()
                    .filter(|it| tintable.contains(&it.0)),
            )
            .take(most_looks)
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
                .filter(|_| large.contains(&look.0))?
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
            side,
            columns,
            indices,
            large,
        };
        let mut sheet = RgbaImage::new(SPACING + columns * pitch, SPACING + columns * pitch);
        for (&tile, &index) in &atlas.indices {
            let corner = atlas.corner(index) - 1;
            for (x, y) in (0..pitch).flat_map(|y| (0..pitch).map(move |x| (x, y))) {
                let inside = |along: u32| along.saturating_sub(1).min(side - 1);
                sheet.put_pixel(
                    corner.x + x,
                    corner.y + y,
                    pixel(sprites, tile, inside(x), inside(y), side),
                );
            }
        }
        atlas.image = images.add(Image::from_dynamic(
            sheet.into(),
            true,
            // Nothing reads its megabytes once they have been uploaded.
            RenderAssetUsages::RENDER_WORLD,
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
            custom_size: Some(Vec2::splat(CELL)),
            ..default()
        }
    }

    /// For a creature, which may be large.
    pub fn figure(&self, look: Look) -> Sprite {
        self.large.get(&look).map_or_else(
            || self.sprite(look),
            |it| Sprite {
                custom_size: Some(Vec2::splat(2.0 * CELL)),
                ..Sprite::from_image(it.clone())
            },
        )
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
        Rect::from_corners(corner, corner + self.side as f32)
    }

    fn corner(&self, index: u32) -> UVec2 {
        UVec2::new(index % self.columns, index / self.columns) * (self.side + SPACING) + SPACING
    }
}

/// One of the sprites that the window itself uses, such as `marks/asleep`.
pub fn own_look(name: &str) -> Look {
    Look(Id::new(name), Rgb::WHITE)
}

fn pixel(
    sprites: &BTreeMap<Id<SpriteFile>, RgbaImage>,
    tile: Tile,
    x: u32,
    y: u32,
    side: u32,
) -> Rgba<u8> {
    // How far the pixel is from the nearest of some sides.
    let depth = |sides: Sides, reach: [u32; 4]| {
        let distances = [y, side - 1 - x, side - 1 - y, x].map(|it| it * SPRITE_SIDE / side);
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
            tinted(
                *image.get_pixel(x * image.width() / side, y * image.width() / side),
                colour,
            )
        }),
        Tile::Rim(sides) => Rgba([225, 215, 205, fade(70.0, depth(sides, [2; 4]))]),
        Tile::Shade(sides) => Rgba([4, 2, 12, fade(165.0, depth(sides, [6, 3, 0, 3]))]),
    }
}

/// Pure greys take a colour, and everything else keeps its own.
fn is_tintable(Rgba([red, green, blue, alpha]): Rgba<u8>) -> bool {
    red == green && green == blue && red > 0 && alpha > 0
}

fn tinted(pixel @ Rgba([red, green, blue, alpha]): Rgba<u8>, Rgb(colour): Rgb) -> Rgba<u8> {
    let [red, green, blue] = match is_tintable(pixel) {
        true => colour.map(|channel| (u16::from(channel) * u16::from(red) / 255) as u8),
        false => [red, green, blue],
    };
    Rgba([red, green, blue, alpha])
}
