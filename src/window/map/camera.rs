//! Frames the player, their foes and as much of the known floor as it can, at a whole-number zoom.

use bevy::{
    math::Vec2,
    prelude::{default, *},
    ui::UiSystems,
};

use super::figures::glided;
use crate::{
    content::Content,
    engine::view::Knowledge,
    features::controls::ui::modes::Controls,
    grid::{Area, Cell},
    widgets::{
        Awake, CELL, Frame, MainWindow, MapArea, MapCamera, MapLabel, RunMoved, Settings, cell_at,
        centre_of,
    },
};

/// The rows that the title screen's scene fills, and how far across the window its middle is.
const TITLE_ROWS: f32 = 11.0;
const TITLE_CENTRE: f32 = 0.66;
/// Sprites any smaller do not read, so a short window loses a row of sight instead.
const LEAST_FITTED_ZOOM: f32 = 2.0;
/// It zooms in a step from there if that leaves this many rows.
const FEWEST_ROWS: f32 = 9.0;
/// To show less of the unknown, the player leaves the middle by up to this share of the view.
const MOST_DRIFT: f32 = 0.25;
/// Against the map. Any larger, and the labels of people two cells apart run together.
const LARGEST_LABEL: f32 = 0.66;

pub fn plugin(app: &mut App) {
    app.init_resource::<Framing>()
        .insert_resource(InPicture(Area::new(Cell::default(), 0, 0)))
        .add_systems(Startup, spawn_camera)
        .add_systems(
            Update,
            choose_framing
                .in_set(Frame::Animate)
                .run_if(resource_changed::<RunMoved>),
        )
        .add_systems(
            PostUpdate,
            (follow, scale_labels)
                .chain()
                .after(UiSystems::Layout)
                .before(TransformSystems::Propagate),
        );
}

fn spawn_camera(mut commands: Commands) {
    // Smoothing would blur the pixels, and halves the frame rate of a software renderer.
    commands.spawn((MapCamera, Camera2d, Msaa::Off, IsDefaultUiCamera));
}

/// The cells that show in the window, in whole or in part, and that no panel hides.
#[derive(Resource, PartialEq)]
pub struct InPicture(pub Area);

/// What should be in the picture, in the map's units.
#[derive(Resource, Default)]
pub struct Framing {
    player: Vec2,
    /// The player, and every foe in view.
    fight: Option<Rect>,
    known: Rect,
    /// The fight once needed the wider view, which is kept until it is over.
    is_drawn_back: bool,
    /// Where the view is now, on its way to where it should be.
    focus: Vec2,
}

fn choose_framing(knowledge: Knowledge, mut framing: ResMut<Framing>) {
    let player = centre_of(knowledge.here());
    let round = |cells: &mut dyn Iterator<Item = Cell>| {
        cells
            .fold(Rect::from_corners(player, player), |bounds, it| {
                bounds.union_point(centre_of(it))
            })
            .inflate(CELL / 2.0)
    };
    let foes: Vec<_> = knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter(|it| knowledge.is_in_view(it))
        .map(|it| it.cell)
        .collect();
    framing.player = player;
    framing.known = round(&mut knowledge.floor.map.tiles().map(|it| it.0));
    framing.fight = (!foes.is_empty()).then(|| round(&mut foes.into_iter()));
    framing.is_drawn_back &= framing.fight.is_some();
}

impl Framing {
    /// The middle of a view of this size.
    fn middle(&self, size: Vec2) -> Vec2 {
        // Between these, one of the view and the bounds lies inside the other.
        let keep_to = |point: Vec2, bounds: Rect| {
            let (one, other) = (bounds.min + size / 2.0, bounds.max - size / 2.0);
            point.clamp(one.min(other), one.max(other))
        };
        let is_small = self.known.size().cmplt(size);
        let filling = Vec2::select(
            is_small,
            self.known.center(),
            keep_to(self.player, self.known),
        );
        let near = filling.clamp(
            self.player - MOST_DRIFT * size,
            self.player + MOST_DRIFT * size,
        );
        self.fight
            .filter(|it| it.size().cmple(size).all())
            .map_or(near, |it| keep_to(near, it))
    }
}

pub fn follow(
    window: MainWindow,
    mut camera: Single<&mut Transform, With<MapCamera>>,
    mut framing: ResMut<Framing>,
    mut in_picture: ResMut<InPicture>,
    mut awake: ResMut<Awake>,
    time: Res<Time>,
    area: Option<Single<(&ComputedNode, &UiGlobalTransform, &InheritedVisibility), With<MapArea>>>,
    controls: Res<Controls>,
    content: Res<Content>,
    settings: Res<Settings>,
) {
    let screen = window.physical_size().as_vec2();
    let (size, middle, zoom) = match area.as_deref() {
        Some((node, place, _)) => {
            // The largest zoom that shows as far as the character can see.
            let fitting = (node.size().min_element()
                / (CELL * (2 * content.rules.detection.sight) as f32))
                .floor();
            let far = fitting.max(LEAST_FITTED_ZOOM);
            let close = node.size() / (far + 1.0);
            framing.is_drawn_back |= framing.fight.is_some_and(|it| it.size().cmpgt(close).any());
            let is_close = close.min_element() >= FEWEST_ROWS * CELL && !framing.is_drawn_back;
            (
                node.size(),
                place.translation,
                far + f32::from(is_close) + settings.zoom as f32,
            )
        }
        None => (
            screen,
            screen * Vec2::new(TITLE_CENTRE, 0.5),
            (screen.y / (CELL * TITLE_ROWS)).floor(),
        ),
    };
    let (centre, zoom) = match controls.gaze().is_wide {
        true => overview(framing.known, size, zoom.max(1.0)),
        false if area.is_none() => (framing.player, zoom.max(1.0)),
        false => (framing.middle(size / zoom.max(1.0)), zoom.max(1.0)),
    };

    // A cursor drags the view along once it nears the edge.
    let reach = (size / 2.0 / zoom - CELL / 2.0).max(Vec2::ZERO);
    let cursor = controls.mode.cursor().map_or(framing.player, centre_of);
    let goal = centre.clamp(cursor - reach, cursor + reach);
    let focus = if settings.reduced_motion {
        goal
    } else {
        glided(framing.focus, goal, time.delta_secs())
    };
    if std::mem::replace(&mut framing.focus, focus) != goal {
        awake.stay();
    }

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

    let uncovered = match area.as_deref() {
        Some((.., panels)) if panels.get() => Rect::from_center_size(middle, size),
        _ => Rect::from_corners(Vec2::ZERO, screen),
    };
    let [first, last] =
        [uncovered.min, uncovered.max].map(|pixel| cell_at((corner + pixel * flip) / zoom));
    in_picture.set_if_neq(InPicture(Area::new(
        first,
        last.x - first.x + 1,
        last.y - first.y + 1,
    )));
}

/// The middle of all that is known, and the largest zoom up to `most` at which it fits.
fn overview(bounds: Rect, room: Vec2, most: f32) -> (Vec2, f32) {
    let fitting = (room / (bounds.size() + CELL)).min_element();
    // Below 1, a cell is still a whole number of pixels.
    let zoom = if fitting >= 1.0 {
        fitting.floor()
    } else {
        (fitting * CELL).floor().max(1.0) / CELL
    };
    (bounds.center(), zoom.min(most))
}

fn scale_labels(
    camera: Single<&Transform, With<MapCamera>>,
    scale: Res<UiScale>,
    mut labels: Query<&mut Transform, (With<MapLabel>, Without<MapCamera>)>,
) {
    let wanted = Vec3::splat((camera.scale.x * scale.0).min(LARGEST_LABEL));
    for label in &mut labels {
        label.map_unchanged(|it| &mut it.scale).set_if_neq(wanted);
    }
}
