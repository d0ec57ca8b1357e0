//! Keeps the player in the middle of the map's part of the window, at a whole-number zoom.

use bevy::{
    math::Vec2,
    prelude::{default, *},
    ui::UiSystems,
};

use super::figures::PlayerFigure;
use crate::{
    content::Content,
    engine::KnownMap,
    features::controls::ui::modes::Controls,
    widgets::{CELL, MainWindow, MapArea, MapCamera, Settings, centre_of},
};

/// The rows that the title screen's scene fills, and how far across the window its middle is.
const TITLE_ROWS: f32 = 11.0;
const TITLE_CENTRE: f32 = 0.66;
/// Sprites any smaller do not read, so a short window loses a row of sight instead.
const LEAST_FITTED_ZOOM: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera).add_systems(
        PostUpdate,
        follow
            .after(UiSystems::Layout)
            .before(TransformSystems::Propagate),
    );
}

fn spawn_camera(mut commands: Commands) {
    // Smoothing would blur the pixels, and halves the frame rate of a software renderer.
    commands.spawn((MapCamera, Camera2d, Msaa::Off, IsDefaultUiCamera));
}

fn follow(
    window: MainWindow,
    mut camera: Single<&mut Transform, With<MapCamera>>,
    player: Single<&PlayerFigure>,
    area: Option<Single<(&ComputedNode, &UiGlobalTransform), With<MapArea>>>,
    controls: Res<Controls>,
    content: Res<Content>,
    settings: Res<Settings>,
    known: Res<KnownMap>,
) {
    let screen = window.physical_size().as_vec2();
    let (size, middle, zoom) = match area.as_deref() {
        Some((node, place)) => {
            // The largest zoom that shows as far as the character can see.
            let fitting = (node.size().min_element()
                / (CELL * (2 * content.rules.detection.sight) as f32))
                .floor();
            (
                node.size(),
                place.translation,
                fitting.max(LEAST_FITTED_ZOOM) + settings.zoom as f32,
            )
        }
        None => (
            screen,
            screen * Vec2::new(TITLE_CENTRE, 0.5),
            (screen.y / (CELL * TITLE_ROWS)).floor(),
        ),
    };
    let (centre, zoom) = match controls.gaze().is_wide {
        true => overview(&known, player.centre, size, zoom.max(1.0)),
        false => (player.centre, zoom.max(1.0)),
    };

    // A cursor drags the view along once it nears the edge.
    let reach = (size / 2.0 / zoom - CELL / 2.0).max(Vec2::ZERO);
    let cursor = controls.mode.cursor().map_or(player.centre, centre_of);
    let focus = centre.clamp(cursor - reach, cursor + reach);

    // The window's corner falls on a whole pixel of the map, so that no seams open.
    let flip = Vec2::new(1.0, -1.0);
    let corner = (focus * zoom - middle * flip).round();
    let translation = ((corner + screen / 2.0 * flip) / zoom).extend(0.0);
    let scale = Vec2::splat(window.scale_factor() / zoom).extend(1.0);
    camera.set_if_neq(Transform {
        translation,
        scale,
        ..default()
    });
}

/// The middle of all that is known, and the largest zoom up to `most` at which it fits.
fn overview(known: &KnownMap, player: Vec2, room: Vec2, most: f32) -> (Vec2, f32) {
    let bounds = known
        .tiles()
        .fold(Rect::from_corners(player, player), |bounds, (cell, _)| {
            bounds.union_point(centre_of(cell))
        });
    let fitting = (room / (bounds.size() + 2.0 * CELL)).min_element();
    // Below 1, a cell is still a whole number of pixels.
    let zoom = if fitting >= 1.0 {
        fitting.floor()
    } else {
        (fitting * CELL).floor().max(1.0) / CELL
    };
    (bounds.center(), zoom.min(most))
}
