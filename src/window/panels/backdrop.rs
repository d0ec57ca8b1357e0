//! The backgrounds of the large panels. They are opaque quads in front of the map, and not UI, so
//! that the map behind them need not be shaded, and neither need a UI quad of that size.

use bevy::{
    math::Vec2,
    prelude::{default, *},
    sprite_render::AlphaMode2d,
    ui::UiSystems,
};

use crate::widgets::{MainWindow, MapCamera};

/// In front of every layer of the map.
const DEPTH: f32 = 100.0;

pub fn plugin(app: &mut App) {
    app.add_observer(spawn_quad).add_systems(
        PostUpdate,
        follow
            .after(UiSystems::Layout)
            .before(TransformSystems::Propagate),
    );
}

/// Takes the place of a node's `BackgroundColor`.
#[derive(Component)]
pub struct Backdrop(pub Color);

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
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let Ok(&Backdrop(color)) = backdrops.get(add.entity) else {
        return;
    };
    let material = ColorMaterial {
        color,
        alpha_mode: AlphaMode2d::Opaque,
        ..default()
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
