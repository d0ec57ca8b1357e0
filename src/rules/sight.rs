//! Light, the player's field of view, and the map that they remember.

use bevy::prelude::*;

use crate::{
    content::{Content, Light},
    grid::{Cell, Grid},
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (shine, look_around, remember_items)
            .chain()
            .in_set(Step::Look),
    );
}

fn shine(
    content: Res<Content>,
    map: Res<Map>,
    mut lighting: ResMut<Lighting>,
    // The player's light still shows the scene of their death.
    creatures: Query<(&Position, &Stats), Or<(With<Player>, Without<Dead>)>>,
    holders: Query<(&Position, &Channeler), (With<Holding>, Without<Dead>)>,
    lamps: Query<(&Position, &Lamp)>,
) {
    let carried = creatures
        .iter()
        .filter_map(|(at, stats)| Some((at.0, stats.light?)));
    let glows = holders
        .iter()
        .map(|(at, channeler)| (at.0, content.half(channeler.0).glow));
    let left = lamps.iter().map(|(at, lamp)| (at.0, lamp.0));
    let moving: Vec<_> = carried.chain(glows).chain(left).collect();

    let lighting = match map.is_changed() || moving != lighting.moving {
        true => &mut *lighting,
        false => return,
    };
    if map.is_changed() {
        let tiles = map.layout().tiles.iter();
        lighting.fixed = tiles
            .filter_map(|(cell, tile)| Some((cell, content[tile].light?)))
            .collect();
        lighting.always_lit = lit_by(&lighting.fixed, &map, map.layout().daylit.clone());
    }
    lighting.lit = lit_by(&moving, &map, lighting.always_lit.clone());
    lighting.moving = moving;
}

fn lit_by(lights: &[(Cell, Light)], map: &Map, mut lit: Grid<bool>) -> Grid<bool> {
    for &(origin, light) in lights {
        map.view_from(origin, light.radius, |cell| lit.set(cell, true));
    }
    lit
}

fn look_around(
    content: Res<Content>,
    map: Res<Map>,
    lighting: Res<Lighting>,
    player: Single<Ref<Position>, With<Player>>,
    mut sight: ResMut<Sight>,
    mut known: ResMut<KnownMap>,
) {
    if !player.is_changed() && !lighting.is_changed() {
        return;
    }
    let origin = player.0;
    let mut cells = Vec::new();
    let mut in_view = Grid::filled(map.area(), false);
    map.view_from(origin, content.rules.detection.sight, |cell| {
        in_view.set(cell, true);
        cells.push(cell);
    });

    // A wall shows only by light on the viewer's side of it.
    let is_lit_ground = |cell| lighting.lit.has(cell) && in_view.has(cell) && !map.is_opaque(cell);
    let is_lit_wall = |cell: Cell| lighting.lit.has(cell) && cell.neighbours().any(is_lit_ground);
    let mut seen = Grid::filled(map.area(), false);
    for cell in cells {
        if origin.steps_to(cell) <= 1 || is_lit_ground(cell) || is_lit_wall(cell) {
            seen.set(cell, true);
            known.remember(cell, map.tile(cell));
        }
    }
    *sight = Sight {
        origin,
        in_view,
        seen,
    };
}

fn remember_items(
    sight: Res<Sight>,
    mut known: ResMut<KnownMap>,
    items: Query<(&Uid, &Position, &Item, Has<Discarded>)>,
) {
    let mut in_sight: Vec<_> = items
        .iter()
        .filter(|(_, at, ..)| sight.seen.has(at.0))
        .collect();
    in_sight.sort_by_key(|&(&uid, ..)| uid);
    known.items.retain(|known| !sight.seen.has(known.cell));
    let remember = |(_, at, &item, discarded): (_, &Position, _, _)| KnownItem {
        cell: at.0,
        item,
        discarded,
    };
    known.items.extend(in_sight.into_iter().map(remember));
    known.items.sort_by_key(|known| known.cell);
}
