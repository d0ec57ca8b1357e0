//! What is drawn afresh every turn: items, traps, clouds, lamps, and the marks of the half perceived.

use bevy::{math::Vec2, prelude::*};

use super::{figures::CREATURE_LIGHT, light::LightMap, terrain::look_of_cell};
use crate::{
    content::Tone,
    engine::view::Knowledge,
    features::{
        detection::ui::mark_of, dungeon::view::is_dead_floor, sight::view::SeenLamps,
        travelling::view::gateway_here,
    },
    grid::Cell,
    widgets::{
        Awake, CELL, Frame, Glow, Kit, Layer, RunMoved, Settings, Tile, centre_of, colour, own_look,
    },
};

/// The least light that a remembered item is drawn in.
const ITEM_LIGHT: f32 = 0.22;
const DRIFT_SECONDS: f32 = 3.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (place_fixtures.run_if(resource_changed::<RunMoved>), drift)
            .chain()
            .in_set(Frame::Animate),
    );
}

#[derive(Component)]
struct Fixture;

/// A cloud, and the cell that it hangs over.
#[derive(Component)]
struct Drifting(Cell);

fn place_fixtures(
    mut commands: Commands,
    knowledge: Knowledge,
    kit: Res<Kit>,
    glow: Res<Glow>,
    light: Res<LightMap>,
    lamps: SeenLamps,
    old: Query<Entity, With<Fixture>>,
) {
    old.iter()
        .for_each(|fixture| commands.entity(fixture).despawn());
    let mut put = |sprite, layer: Layer, cell| {
        commands.spawn((Fixture, sprite, layer.on(cell)));
    };
    let tinted = |look, color| Sprite {
        color,
        ..kit.atlas.sprite(look)
    };
    for pile in knowledge.floor.map.items.chunk_by(|a, b| a.cell == b.cell) {
        let (cell, look) = (
            pile[0].cell,
            knowledge
                .unidentified
                .look(pile[0].item.kind, &knowledge.content),
        );
        let floor = if knowledge.floor.sees(cell) {
            CREATURE_LIGHT
        } else {
            ITEM_LIGHT
        };
        put(tinted(look, light.tint(cell, floor)), Layer::Items, cell);
    }
    for &(cell, trap) in &knowledge.floor.map.traps {
        put(
            tinted(
                knowledge.content[trap.kind].look,
                light.tint(cell, CREATURE_LIGHT),
            ),
            Layer::Lamps,
            cell,
        );
    }
    for (cell, kind, age) in knowledge.floor.tracks(knowledge.clock.turn) {
        let fading = 1.0 - 0.7 * age as f32 / kind.turns as f32;
        put(
            tinted(
                kind.look,
                light.tint(cell, CREATURE_LIGHT).with_alpha(fading),
            ),
            Layer::Lamps,
            cell,
        );
    }
    for &mark in &knowledge.floor.map.avoided {
        put(
            tinted(own_look("marks/avoid"), kit.tone(Tone::Danger)),
            Layer::Overlay,
            mark,
        );
    }
    for contact in knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter(|contact| contact.foe.is_none())
    {
        let (look, tone) = mark_of(contact.sense);
        put(
            tinted(look, kit.tone(tone).with_alpha(0.8)),
            Layer::Marks,
            contact.cell,
        );
    }
    // Where a whole floor has no magic the marks would tell nothing, and the sidebar says so.
    let marks_no_magic = !is_dead_floor(&knowledge);
    for (cell, tile) in knowledge.floor.map.tiles() {
        let terrain = &knowledge.content[tile];
        if let Some(lamp) = terrain
            .light
            .filter(|_| knowledge.floor.sees(cell) && (terrain.stands || terrain.hazard.is_none()))
        {
            // A flame is not lit but shines, so it is drawn again over the light.
            if let Some(Tile::Look(look)) =
                look_of_cell(&knowledge, cell).filter(|_| terrain.stands)
            {
                put(tinted(look, Color::WHITE), Layer::Lamps, cell);
            }
            put(
                glow.sprite(colour(lamp.colour).with_alpha(0.4), Vec2::splat(2.8 * CELL)),
                Layer::Glow,
                cell,
            );
        }
        if marks_no_magic && knowledge.floor.is_no_magic(cell) && !terrain.solid {
            put(
                tinted(own_look("terrain/no_magic"), colour(kit.theme.map.no_magic)),
                Layer::Glow,
                cell,
            );
        }
    }
    for (cell, lamp) in lamps.iter() {
        put(
            glow.sprite(colour(lamp.colour), Vec2::splat(1.6 * CELL)),
            Layer::Glow,
            cell,
        );
    }
    if let Some(cell) = gateway_here(&knowledge) {
        let half = knowledge.content.half(knowledge.me.character.sex);
        let halo = glow.sprite(colour(half.glow.colour), Vec2::splat(3.0 * CELL));
        put(
            tinted(own_look("terrain/gateway"), Color::WHITE),
            Layer::Lamps,
            cell,
        );
        put(halo, Layer::Glow, cell);
    }
    for (cell, cloud) in knowledge.floor.clouds() {
        let kind = &knowledge.content[cloud.kind];
        // The thicker a gas, the less shows through it.
        let opacity = kind.gas.map_or(0.8, |_| {
            (if kind.hides { 0.7 } else { 0.3 } + 0.06 * cloud.rounds as f32).min(0.9)
        });
        // Turning some over keeps a bank of cloud from looking tiled.
        let sprite = Sprite {
            flip_x: (cell.x + cell.y) % 2 == 0,
            ..tinted(kind.look, Color::WHITE.with_alpha(opacity))
        };
        commands.spawn((Fixture, Drifting(cell), sprite, Layer::Clouds.on(cell)));
    }
}

/// Clouds drift for a while after each action, and then hang still, so that the window can sleep.
fn drift(
    time: Res<Time>,
    moved: Res<RunMoved>,
    settings: Res<Settings>,
    mut awake: ResMut<Awake>,
    (mut seconds_left, mut phase): (Local<f32>, Local<f32>),
    mut clouds: Query<(&Drifting, &mut Transform)>,
) {
    *seconds_left = if moved.is_changed() {
        DRIFT_SECONDS
    } else {
        *seconds_left - time.delta_secs()
    };
    if *seconds_left <= 0.0 || settings.reduced_motion {
        return;
    }
    *phase += 2.0 * time.delta_secs() * seconds_left.min(1.0);
    for (&Drifting(cell), mut transform) in &mut clouds {
        awake.stay();
        let angle = *phase + 1.7 * cell.x as f32 + 2.9 * cell.y as f32;
        *transform =
            Layer::Clouds.at(centre_of(cell) + Vec2::from_angle(angle) * Vec2::new(2.0, 1.0));
    }
}
