//! Coloured light: one texel for each cell, smoothed by the sampler and multiplied over the terrain.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    image::ImageSampler,
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::render_resource::{
        AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState,
        RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};
use image::{Rgba, RgbaImage};

use super::{CELL, Layer, centre_of};
use crate::{
    content::Rgb,
    grid::{Cell, Grid, cells_in_view},
    model::{FloorId, Lighting, Map},
    ui::{
        Frame, RunMoved,
        frames::Awake,
        kit::{Kit, colour},
    },
    view::Knowledge,
};

const SHADER: Handle<Shader> = uuid_handle!("5b0c0a9e-6f0d-4a52-9d53-7c1f3e2b8a41");
/// Light can brighten the terrain by up to this much. The blend below doubles, to match.
const HEADROOM: f32 = 2.0;
/// A lamp's brightness on its own cell.
const BRIGHTNESS: f32 = 3.8;
const FADE_SECONDS: f32 = 0.12;

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("light.wgsl"), "light.wgsl");
    // Inserting fails only for an index that has been freed, and this is a fixed id.
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .ok();
    app.add_plugins(Material2dPlugin::<LightMaterial>::default())
        .init_resource::<LightMap>()
        .add_systems(Startup, spawn_quad)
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

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct LightMaterial {
    #[texture(0)]
    #[sampler(1)]
    texture: Handle<Image>,
}

impl Material2d for LightMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // source × destination + destination × source.
        let color = BlendComponent {
            src_factor: BlendFactor::Dst,
            dst_factor: BlendFactor::Src,
            operation: BlendOperation::Add,
        };
        for target in descriptor
            .fragment
            .iter_mut()
            .flat_map(|fragment| &mut fragment.targets)
            .flatten()
        {
            target.blend = Some(BlendState {
                color,
                alpha: BlendComponent::OVER,
            });
        }
        Ok(())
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

fn spawn_quad(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<LightMaterial>>,
) {
    let material = materials.add(LightMaterial { texture: default() });
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::new(CELL, CELL))),
        MeshMaterial2d(material),
    ));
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
    for (cell, _) in knowledge.map.tiles() {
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
            if knowledge.sees(cell) {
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
    mut materials: ResMut<Assets<LightMaterial>>,
    quad: Single<(&MeshMaterial2d<LightMaterial>, &mut Transform)>,
) {
    let Some(left) = light.seconds_left else {
        return;
    };
    let share = (time.delta_secs() / left).min(1.0);
    light.seconds_left = Some(left - time.delta_secs()).filter(|&left| left > 0.0);
    awake.stay();

    let LightMap { shown, wanted, .. } = &mut *light;
    let area = wanted.area();
    let mut texels = RgbaImage::new(area.width as u32, area.height as u32);
    for (cell, wanted) in wanted.iter() {
        let now = shown.get(cell).unwrap_or_default().lerp(wanted, share);
        shown.set(cell, now);
        let scaled = now.truncate() / now.truncate().max_element().max(HEADROOM);
        let texel = Srgba::from(LinearRgba::from_vec3(scaled).with_alpha(now.w));
        texels.put_pixel(cell.x as u32, cell.y as u32, Rgba(texel.to_u8_array()));
    }
    let mut image = Image::from_dynamic(texels.into(), true, RenderAssetUsages::default());
    image.sampler = ImageSampler::linear();

    let (material, mut transform) = quad.into_inner();
    if let Some(mut material) = materials.get_mut(&material.0) {
        material.texture = images.add(image);
    }
    let middle = centre_of(Cell::new(area.width - 1, area.height - 1)) / 2.0;
    *transform =
        Layer::Light
            .at(middle)
            .with_scale(Vec3::new(area.width as f32, area.height as f32, 1.0));
}
