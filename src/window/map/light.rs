//! Coloured light: one texel for each cell, smoothed by the sampler. The terrain is multiplied by it
//! as it is drawn, since a pass of its own over the whole window is costly for a software renderer.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    image::ImageSampler,
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::{ShaderDefVal, ShaderRef},
};
use bevy_ecs_tilemap::prelude::{MaterialTilemap, MaterialTilemapPlugin};
use image::{Rgba, RgbaImage};

use crate::{
    content::Rgb,
    engine::{FloorId, Lighting, Map, view::Knowledge},
    grid::{Area, Cell, Grid, MAX_SIDE, cells_in_view},
    widgets::{Awake, CELL, Frame, Kit, RunMoved, centre_of, colour},
    window::bevy_setup::add_shader,
};

const SHADER: Handle<Shader> = uuid_handle!("5b0c0a9e-6f0d-4a52-9d53-7c1f3e2b8a41");
/// Light can brighten the terrain by up to this many times, a whole number.
const HEADROOM: f32 = 2.0;
/// A lamp's brightness on its own cell.
const BRIGHTNESS: f32 = 3.8;
const FADE_SECONDS: f32 = 0.12;

pub fn plugin(app: &mut App) {
    let headroom = ShaderDefVal::UInt("HEADROOM".into(), HEADROOM as u32);
    let shader = Shader::from_wgsl_with_defs(
        include_str!("light.wgsl"),
        "light.wgsl",
        vec![headroom, ShaderDefVal::UInt("CELL".into(), CELL as u32)],
    );
    add_shader(app, &SHADER, shader);
    app.add_plugins(MaterialTilemapPlugin::<LitTerrain>::default())
        .init_resource::<LightMap>()
        .init_resource::<LightTexture>()
        .add_systems(
            Update,
            (
                gather
                    .in_set(Frame::Draw)
                    .run_if(resource_changed::<RunMoved>),
                fade.in_set(Frame::Animate),
            ),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Debug, Default)]
pub struct LitTerrain {
    #[texture(0)]
    #[sampler(1)]
    light_map: Handle<Image>,
}

impl MaterialTilemap for LitTerrain {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// One image, large enough for any floor, so that the material is bound to it once and for all.
#[derive(Resource)]
pub struct LightTexture {
    image: Handle<Image>,
    pub material: Handle<LitTerrain>,
}

impl FromWorld for LightTexture {
    fn from_world(world: &mut World) -> Self {
        let dark = RgbaImage::new(MAX_SIDE as u32, MAX_SIDE as u32);
        let mut image = Image::from_dynamic(dark.into(), true, RenderAssetUsages::default());
        image.sampler = ImageSampler::linear();
        let image = world.add_asset(image);
        let light_map = image.clone();
        Self {
            image,
            material: world.add_asset(LitTerrain { light_map }),
        }
    }
}

/// The linear light on each cell, with whether it is known in `w`, as it fades to the present.
#[derive(Resource, Default)]
pub struct LightMap {
    floor: Option<(u64, FloorId)>,
    shown: Grid<Vec4>,
    wanted: Grid<Vec4>,
    seconds_left: Option<f32>,
}

impl LightMap {
    /// A tint that sets a sprite in the light of its cell, and never lets it go dark.
    pub fn tint(&self, cell: Cell, floor: f32) -> Color {
        let light = self
            .wanted
            .get(cell)
            .unwrap_or_default()
            .truncate()
            .min(Vec3::ONE);
        LinearRgba::from_vec3(light * (1.0 - floor) + floor).into()
    }
}

fn linear(rgb: Rgb) -> Vec3 {
    colour(rgb).to_linear().to_vec3()
}

fn gather(
    knowledge: Knowledge,
    map: Res<Map>,
    lighting: Res<Lighting>,
    kit: Res<Kit>,
    mut light: ResMut<LightMap>,
) {
    let area = map.area();
    let mut cast = Grid::filled(area, Vec3::ZERO);
    for &(origin, lamp) in lighting.fixed.iter().chain(&lighting.moving) {
        for cell in cells_in_view(origin, lamp.radius, |cell| map.is_opaque(cell)) {
            let distance = centre_of(cell).distance(centre_of(origin)) / CELL;
            let strength = (1.0 - distance / (lamp.radius as f32 + 1.6))
                .max(0.0)
                .powi(2);
            cast.set(
                cell,
                cast.get(cell).unwrap_or_default() + linear(lamp.colour) * strength * BRIGHTNESS,
            );
        }
    }

    let (remembered, gloom) = (
        linear(kit.theme.map.remembered),
        linear(kit.theme.map.gloom),
    );
    let daylight = linear(knowledge.scenery().daylight) * HEADROOM;
    let mut wanted = Grid::filled(area, remembered.extend(0.0));
    for (cell, _) in knowledge.floor.map.tiles() {
        let ambient = if map.layout().daylit.has(cell) {
            daylight
        } else {
            gloom
        };
        let total = ambient + cast.get(cell).unwrap_or_default();
        // Overlapping lamps level off, and keep their hue as they do.
        let seen = total / (1.0 + total.max_element() / (1.7 * HEADROOM));
        wanted.set(
            cell,
            if knowledge.floor.sees(cell) {
                seen
            } else {
                remembered
            }
            .extend(1.0),
        );
    }

    let floor = Some((knowledge.run.seed, knowledge.run.floor));
    if light.floor != floor || light.shown.area() != area {
        light.shown = Grid::filled(area, Vec4::ZERO);
    }
    (light.floor, light.wanted, light.seconds_left) = (floor, wanted, Some(FADE_SECONDS));
}

fn fade(
    time: Res<Time>,
    mut light: ResMut<LightMap>,
    mut awake: ResMut<Awake>,
    mut images: ResMut<Assets<Image>>,
    texture: Res<LightTexture>,
) {
    let Some(left) = light.seconds_left else {
        return;
    };
    let share = (time.delta_secs() / left).min(1.0);
    light.seconds_left = Some(left - time.delta_secs()).filter(|&left| left > 0.0);
    awake.stay();

    let LightMap { shown, wanted, .. } = &mut *light;
    for (cell, wanted) in wanted.iter() {
        shown.set(
            cell,
            shown.get(cell).unwrap_or_default().lerp(wanted, share),
        );
    }
    if let Some(mut image) = images.get_mut(&texture.image) {
        image.data = Some(texels(shown).into_raw());
    }
}

/// The last row and column are repeated, so that the map's far edges do not blend into darkness.
fn texels(light: &Grid<Vec4>) -> RgbaImage {
    let Area { width, height, .. } = light.area();
    let mut texels = RgbaImage::new(MAX_SIDE as u32, MAX_SIDE as u32);
    for cell in Area::new(Cell::default(), width + 1, height + 1).cells() {
        let nearest = Cell::new(cell.x.min(width - 1), cell.y.min(height - 1));
        let now = light.get(nearest).unwrap_or_default();
        let scaled = now.truncate() / now.truncate().max_element().max(HEADROOM);
        let colour = Srgba::from(LinearRgba::from_vec3(scaled).with_alpha(now.w));
        if let Some(texel) = texels.get_pixel_mut_checked(cell.x as u32, cell.y as u32) {
            *texel = Rgba(colour.to_u8_array());
        }
    }
    texels
}
