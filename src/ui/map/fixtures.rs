//! What is drawn afresh every turn: items, traps, clouds, lamps, and the marks of the half perceived.

use bevy::prelude::*;

use super::{CELL, Glow, Layer, figures::CREATURE_LIGHT, light::LightMap, terrain::look_of_cell};
use crate::{
    content::{Look, Sense, Tone},
    ui::{
        Frame, RunMoved,
        atlas::{Tile, own_look},
        kit::{Kit, colour},
    },
    view::Knowledge,
};

/// The least light that a remembered item is drawn in.
const ITEM_LIGHT: f32 = 0.22;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        place_fixtures
            .in_set(Frame::Animate)
            .run_if(resource_changed::<RunMoved>),
    );
}

#[derive(Component)]
struct Fixture;

/// The anonymous mark of a monster that is only partly perceived.
pub fn mark_of(sense: Sense) -> (Look, Tone) {
    let (name, tone) = match sense {
        Sense::Hearing => ("marks/heard", Tone::Plain),
        Sense::Infravision => ("marks/warmth", Tone::Danger),
        Sense::Light => ("marks/glimpse", Tone::Faint),
        Sense::Perception => ("marks/glimpse", Tone::Warning),
        Sense::Telepathy => ("marks/mind", Tone::Source),
        Sense::Spell => ("marks/magic", Tone::Source),
        Sense::Device => ("marks/device", Tone::Ghostly),
        Sense::Talent => ("marks/talent", Tone::Warning),
        Sense::NatureLore => ("marks/beast", Tone::Good),
        Sense::HolyAlliance => ("marks/demon", Tone::Danger),
        Sense::BloodDominion => ("marks/undead", Tone::Ghostly),
        Sense::Bond => ("marks/friend", Tone::Good),
        Sense::Weave => ("marks/weave", Tone::Danger),
        Sense::Wizardry => ("marks/caster", Tone::Source),
    };
    (own_look(name), tone)
}

fn place_fixtures(
    mut commands: Commands,
    knowledge: Knowledge,
    kit: Res<Kit>,
    glow: Res<Glow>,
    light: Res<LightMap>,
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
    for pile in knowledge.map.items.chunk_by(|a, b| a.cell == b.cell) {
        let (cell, look) = (
            pile[0].cell,
            knowledge.guises.look(pile[0].item.kind, &knowledge.content),
        );
        let floor = if knowledge.sees(cell) {
            CREATURE_LIGHT
        } else {
            ITEM_LIGHT
        };
        put(tinted(look, light.tint(cell, floor)), Layer::Items, cell);
    }
    for &(cell, trap) in &knowledge.map.traps {
        put(
            tinted(
                knowledge.content[trap.kind].look,
                light.tint(cell, CREATURE_LIGHT),
            ),
            Layer::Lamps,
            cell,
        );
    }
    for (cell, cloud) in knowledge.clouds() {
        // Turning some over keeps a bank of cloud from looking tiled, and makes it stir each turn.
        let flip_x = (i64::from(cell.x + cell.y) + knowledge.clock.turn as i64) % 2 == 0;
        put(
            Sprite {
                flip_x,
                ..tinted(
                    knowledge.content[cloud.kind].look,
                    Color::WHITE.with_alpha(0.8),
                )
            },
            Layer::Clouds,
            cell,
        );
    }
    for contact in knowledge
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
    for (cell, tile) in knowledge.map.tiles() {
        let terrain = &knowledge.content[tile];
        if let Some(lamp) = terrain
            .light
            .filter(|_| knowledge.sees(cell) && terrain.hazard.is_none())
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
        if knowledge.is_no_magic(cell) && !terrain.solid {
            put(
                tinted(own_look("terrain/no_magic"), colour(kit.theme.map.no_magic)),
                Layer::Glow,
                cell,
            );
        }
    }
    for (cell, lamp) in knowledge.lamps() {
        put(
            glow.sprite(colour(lamp.colour), Vec2::splat(1.6 * CELL)),
            Layer::Glow,
            cell,
        );
    }
}
