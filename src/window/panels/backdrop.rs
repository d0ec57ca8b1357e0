//! The backgrounds of the large panels. They are opaque quads in front of the map, and not UI, because
//! a software renderer takes long to blend a UI quad of that size.

use bevy::{
    asset::uuid_handle,
    math::Vec2,
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dPlugin},
    ui::UiSystems,
};

use crate::{
    widgets::{MainWindow, MapCamera},
    window::bevy_setup::add_shader,
};

const SHADER: Handle<Shader> = uuid_handle!("c3a1f7d2-48be-4e09-8a6d-2f95b7e01c64");
/// In front of every layer of the map.
const DEPTH: f32 = 100.0;

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("backdrop.wgsl"), "backdrop.wgsl");
    add_shader(app, &SHADER, shader);
    app.add_plugins(Material2dPlugin::<FlatColour>::default())
        .add_observer(spawn_quad)
        .add_systems(
            PostUpdate,
            follow
                .after(UiSystems::Layout)
                .before(TransformSystems::Propagate),
        );
}

/// Takes the place of a node's `BackgroundColor`.
#[derive(Component)]
pub struct Backdrop(pub Color);

/// Unlike `ColorMaterial`, it samples no texture.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct FlatColour {
    #[uniform(0)]
    colour: LinearRgba,
}

impl Material2d for FlatColour {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// A quad, and the node that it stands behind.
#[derive(Component)]
#[relationship(relationship_target = Backed)]
struct Behind(Entity);

#[derive(Component)]
#[relationship_target(relationship = Behind, linked_spawn)]
struct Backed(Entity);

fn spawn_quad(
    add: On<Add, Backdrop>,
    mut commands: Commands,
    backdrops: Query<&Backdrop>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<FlatColour>>,
) {
    let Ok(&Backdrop(color)) = backdrops.get(add.entity) else {
        return;
    };
    let material = FlatColour {
        colour: color.into(),
    };
    commands.spawn((
        Behind(add.entity),
        Mesh2d(meshes.add(Rectangle::new(1.0, 1.0))),
        MeshMaterial2d(materials.add(material)),
    ));
}

/// As a child of the camera, a quad is placed in the window's own pixels.
fn follow(
    mut commands: Commands,
    window: MainWindow,
    camera: Single<Entity, With<MapCamera>>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform)>,
    mut quads: Query<(Entity, &Behind, &mut Transform, Has<ChildOf>)>,
) {
    let (middle, scale) = (
        window.physical_size().as_vec2() / 2.0,
        window.scale_factor(),
    );
    for (quad, &Behind(node), mut transform, is_attached) in &mut quads {
        if !is_attached {
            commands.entity(quad).insert(ChildOf(*camera));
        }
        if let Ok((node, place)) = nodes.get(node) {
            let centre = (place.translation - middle) * Vec2::new(1.0, -1.0) / scale;
            transform.set_if_neq(
                Transform::from_translation(centre.extend(DEPTH))
                    .with_scale((node.size() / scale).extend(1.0)),
            );
        }
    }
}
