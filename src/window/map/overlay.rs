//! What the cursor adds to the map: the path and area of an aim, the route of a walk, the target.

use bevy::{math::Vec2, prelude::*};
use itertools::Itertools;

use crate::{
    content::Tone,
    engine::{KnownMap, StoredFloors, view::Knowledge},
    features::{
        abilities::view::blast::caught_by,
        controls::ui::modes::{Controls, Mode, current_target},
        examine::view::finds::finds,
        terrain::view::foresee_on_known_floor,
    },
    grid::{Cell, Direction},
    play::paths::path_to,
    widgets::{CELL, Frame, Kit, Layer, Pointing, RunMoved, Screen, centre_of, colour},
    window::{replay::Viewer, underway::Underway},
};

/// An aim shows where a fire could spread to, for this many cells.
const FIRE_FOLLOWED: i32 = 12;

pub fn plugin(app: &mut App) {
    let has_changed = resource_changed::<RunMoved>
        .or_eager(resource_changed::<Controls>)
        .or_eager(resource_changed::<Pointing>)
        .or_eager(resource_changed::<Underway>);
    app.add_systems(
        Update,
        draw.in_set(Frame::Draw)
            .run_if(has_changed.and_eager(in_state(Screen::Playing))),
    );
}

#[derive(Component)]
struct Overlay;

fn draw(
    mut commands: Commands,
    knowledge: Knowledge,
    kit: Res<Kit>,
    controls: Res<Controls>,
    pointing: Res<Pointing>,
    viewer: Option<Res<Viewer>>,
    underway: Res<Underway>,
    left: If<Res<StoredFloors>>,
    old: Query<Entity, With<Overlay>>,
) {
    old.iter().for_each(|part| commands.entity(part).despawn());
    let mut pen = Pen(&mut commands);
    let (accent, here) = (colour(kit.theme.surface.accent), knowledge.here());
    let mut cursor = controls.mode.cursor();
    let mut walk_to = None;
    knowledge
        .floor
        .map
        .avoided
        .iter()
        .for_each(|&mark| pen.zone(mark, kit.tone(Tone::Danger).with_alpha(0.6)));
    if controls.gaze().is_wide {
        for find in finds(&knowledge, &left)
            .iter()
            .filter(|it| it.floor == knowledge.run.floor)
        {
            pen.corners(
                find.cell,
                kit.tone(if find.item.is_some() {
                    Tone::Ghostly
                } else {
                    Tone::Good
                }),
            );
        }
        pen.corners(here, Color::WHITE);
    }
    match (controls.mode, &*pointing) {
        (
            Mode::Aiming {
                attack,
                cursor: aim,
            },
            _,
        ) => {
            let Some(ability) = knowledge.ability(attack) else {
                return;
            };
            let footprint = knowledge.footprint(ability.shape, aim);
            let caught = caught_by(&knowledge, ability, aim);
            let ground = foresee_on_known_floor(&knowledge, ability, &footprint, FIRE_FOLLOWED);
            let (later, at_once): (Vec<_>, Vec<_>) = ground
                .0
                .iter()
                .map(|it| it.0)
                .unique()
                .partition(|&it| ground.may_spread_to(it));
            for (cells, alpha) in [(later, 0.12), (at_once, 0.3)] {
                for &cell in &cells {
                    pen.fill(cell, kit.tone(Tone::Warning).with_alpha(alpha), CELL);
                    pen.border(
                        cell,
                        &cells,
                        kit.tone(Tone::Warning).with_alpha(3.0 * alpha),
                    );
                }
            }
            caught
                .iter()
                .for_each(|it| pen.corners(it.0, kit.tone(Tone::Danger)));
            for &cell in &footprint.area {
                let is_at_risk = caught.iter().any(|&(at, _)| at == cell);
                let tint = if is_at_risk {
                    kit.tone(Tone::Danger)
                } else {
                    accent
                };
                pen.fill(cell, tint.with_alpha(0.14), CELL);
                pen.border(cell, &footprint.area, tint);
                if is_at_risk {
                    pen.fill(cell, tint.with_alpha(0.35), CELL);
                }
            }
            footprint
                .path
                .iter()
                .for_each(|&cell| pen.fill(cell, accent, 3.0));
            cursor = cursor.filter(|_| ability.shape.range().is_some());
        }
        (Mode::Looking { cursor }, _) if controls.gaze.is_marking => pen.zone(cursor, accent),
        (Mode::Looking { cursor }, _) => walk_to = Some(cursor),
        (Mode::ChoosingDoor, _) => {
            let doors = controls
                .choices
                .iter()
                .filter_map(|action| action.aimed_cell(here));
            doors.for_each(|door| pen.corners(door, accent));
        }
        (Mode::Moving, &Pointing::Cell(cell)) if knowledge.floor.terrain(cell).is_some() => {
            pen.corners(cell, Color::WHITE.with_alpha(0.5));
            walk_to = Some(cell).filter(|_| viewer.is_none() && underway.0.is_none());
        }
        (Mode::Moving, _) => {}
    }
    let route = walk_to
        .filter(|&cell| knowledge.creatures.contact_at(cell).is_none())
        .and_then(|goal| path_to(&knowledge, goal));
    route
        .into_iter()
        .flatten()
        .for_each(|cell| pen.fill(cell, Color::WHITE.with_alpha(0.3), 2.0));
    match (cursor, current_target(&knowledge, &controls)) {
        (Some(cursor), _) => pen.corners(cursor, accent),
        (None, Some(target)) => pen.corners(target.cell, accent.with_alpha(0.45)),
        (None, None) => {}
    }
}

struct Pen<'a, 'w, 's>(&'a mut Commands<'w, 's>);

impl Pen<'_, '_, '_> {
    fn rectangle(&mut self, layer: Layer, centre: Vec2, size: Vec2, colour: Color) {
        self.0.spawn((
            Overlay,
            DespawnOnExit(Screen::Playing),
            Sprite::from_color(colour, size),
            layer.at(centre),
        ));
    }

    fn fill(&mut self, cell: Cell, colour: Color, side: f32) {
        self.rectangle(Layer::Overlay, centre_of(cell), Vec2::splat(side), colour);
    }

    /// The sides of `cell` that are on the outside of `area`.
    fn border(&mut self, cell: Cell, area: &[Cell], colour: Color) {
        for beyond in Direction::ALL[..4]
            .iter()
            .map(|&way| cell + way)
            .filter(|beyond| !area.contains(beyond))
        {
            let outward = (centre_of(beyond) - centre_of(cell)) / CELL;
            let size = Vec2::splat(CELL) - outward.abs() * (CELL - 0.5);
            self.rectangle(
                Layer::Overlay,
                centre_of(cell) + outward * (CELL / 2.0 - 0.25),
                size,
                colour,
            );
        }
    }

    fn corners(&mut self, cell: Cell, colour: Color) {
        const ARM: f32 = 4.0;
        for corner in [
            Vec2::ONE,
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
            Vec2::new(-1.0, 1.0),
        ] {
            for size in [Vec2::new(ARM, 1.0), Vec2::new(1.0, ARM)] {
                let centre = centre_of(cell) + corner * (CELL / 2.0 + 1.0 - size / 2.0);
                self.rectangle(Layer::Marks, centre, size, colour);
            }
        }
    }

    /// The outline of what a mark covers.
    fn zone(&mut self, mark: Cell, colour: Color) {
        let zone: Vec<_> = mark
            .disc(2)
            .filter(|&cell| KnownMap::covers(mark, cell))
            .collect();
        zone.iter()
            .for_each(|&cell| self.border(cell, &zone, colour));
    }
}
