//! Light, the player's field of view, and the map that they remember.

use bevy::prelude::*;
use itertools::Itertools;

use super::components::Lamp;
use crate::{
    content::{Content, Hindrance, Light, Stat, Trait},
    engine::*,
    grid::{Cell, Grid, field_of_view},
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Perform, on_action!(Action::Avoid(..)), mark_place)
        .add_rule(Stage::Perceive, When::always(), look_out)
        .add_rule(Stage::Perceive, When::always(), shine)
        .add_rule(Stage::Perceive, When::always(), look_around)
        .add_rule(
            Stage::Perceive,
            When::holds(resource_changed::<Sight>),
            remember_items,
        )
        .add_rule(Stage::Perceive, When::always(), remember_hazards)
        .add_rule(
            Stage::Perceive,
            When::holds(resource_changed::<Sight>),
            forget_fires,
        );
}

/// Works out the lines of sight, and what smoke and tall growth leave of them.
fn look_out(
    mut last_clouds: Local<Vec<Cell>>,
    content: Res<Content>,
    map: Res<Map>,
    player: Single<Ref<Position>, With<Player>>,
    mut sight: ResMut<Sight>,
    clouds: Query<(&Position, &Cloud)>,
) {
    let range = content.rules.detection.sight;
    // Not `sight.is_changed()`: `look_around` writes to it too, and each would set the other off for ever.
    let is_new_view = player.is_changed() || map.is_changed();
    if is_new_view {
        trace_view(&mut sight, &map, player.0, range);
    }
    let hiding = clouds
        .iter()
        .filter(|(at, cloud)| sight.in_view.has(at.0) && content[cloud.kind].hides);
    let clouds: Vec<_> = hiding.map(|(at, _)| at.0).sorted_unstable().collect();
    if is_new_view || clouds != *last_clouds {
        trace_through_veils(&mut sight, &map, &clouds, range);
        *last_clouds = clouds;
    }
}

fn trace_view(sight: &mut Sight, map: &Map, from: Cell, range: i32) {
    (sight.origin, sight.in_view) = (from, Grid::filled(map.area(), false));
    sight.cells_in_view.clear();
    map.view_from(from, range, |cell| {
        if sight.in_view.get(cell) == Some(false) {
            sight.in_view.set(cell, true);
            sight.cells_in_view.push(cell);
        }
    });
}

/// `clouds` are sorted.
fn trace_through_veils(sight: &mut Sight, map: &Map, clouds: &[Cell], range: i32) {
    if clouds.is_empty() && !sight.cells_in_view.iter().any(|&it| map.hides(it)) {
        return sight.clear.clone_from(&sight.in_view);
    }
    sight.clear = Grid::filled(map.area(), false);
    let stops =
        |cell| map.is_opaque(cell) || map.hides(cell) || clouds.binary_search(&cell).is_ok();
    field_of_view(sight.origin, range, stops, |cell| {
        sight.clear.set(cell, sight.in_view.has(cell))
    });
}

/// A monster's light counts only while the player could see the monster by it. Otherwise a glow
/// round a corner would tell of something that has not been perceived.
fn shine(
    content: Res<Content>,
    map: Res<Map>,
    sight: Res<Sight>,
    mut lighting: ResMut<Lighting>,
    player: Single<&Stats, With<Player>>,
    // The player's light still shows the scene of their death.
    creatures: Query<
        (&Position, &Stats, Option<&Channeler>, Has<Holding>),
        Or<(With<Player>, Without<Dead>)>,
    >,
    lamps: Query<(&Position, &Lamp)>,
) {
    let shows = |at: Cell, stats: &Stats| {
        let is_hidden = || {
            player.is(Hindrance::Blind) || !player.can_see(stats) || stats.has(Trait::MimicsTerrain)
        };
        at == sight.origin || (sight.clear.has(at) && !is_hidden())
    };
    let carried = creatures
        .iter()
        .filter(|(at, stats, ..)| shows(at.0, stats))
        .flat_map(|(at, stats, channeler, holding)| {
            let glow = channeler
                .filter(|_| holding && stats[Stat::Masking] <= 0)
                .map(|channeler| content.half(channeler.0).glow);
            stats
                .light
                .into_iter()
                .chain(glow)
                .map(|light| (at.0, light))
        });
    let left = lamps.iter().map(|(at, lamp)| (at.0, lamp.0));
    let moving: Vec<_> = carried.chain(left).collect();

    let lighting = match map.is_changed() || moving != lighting.moving {
        true => &mut *lighting,
        false => return,
    };
    if map.is_changed() {
        lighting.fixed = map.lights().collect();
        lighting.always_lit = map.lit_by(&lighting.fixed, map.layout().daylit.clone());
    }
    // The player's own light reaches what they have in view, which is known already.
    let (own, others): (Vec<_>, Vec<_>) = moving.iter().partition(|(at, light)| {
        *at == sight.origin && light.radius <= content.rules.detection.sight
    });
    lighting.lit = map.lit_by(&others, lighting.always_lit.clone());
    if let Some(radius) = own
        .iter()
        .map(|(_, light): &(Cell, Light)| light.radius)
        .max()
    {
        for &cell in &sight.cells_in_view {
            if sight.origin.is_within(radius, cell) {
                lighting.lit.set(cell, true);
            }
        }
    }
    lighting.moving = moving;
}

/// News may mean that the map has been forgotten, or that something has come or gone.
fn look_around(
    events: Res<Messages<GameEvent>>,
    map: Res<Map>,
    lighting: Res<Lighting>,
    player: Single<(&Position, Ref<Stats>), With<Player>>,
    content: Res<Content>,
    mut sight: ResMut<Sight>,
    mut known: ResMut<KnownMap>,
) {
    let (at, stats) = &*player;
    if !(sight.is_changed() || stats.is_changed() || lighting.is_changed() || there_is_news(events))
    {
        return;
    }
    let (origin, in_view) = (at.0, &sight.clear);
    // A wall shows only by light on the viewer's side of it.
    let is_lit_ground = |cell| lighting.lit.has(cell) && in_view.has(cell) && !map.is_opaque(cell);
    let is_lit_wall = |cell: Cell| lighting.lit.has(cell) && cell.neighbours().any(is_lit_ground);
    let range = if stats.is(Hindrance::Blind) {
        1
    } else {
        content.rules.detection.sight
    };
    let mut seen = Grid::filled(map.area(), false);
    let cells = sight.cells_in_view.iter().copied();
    for cell in cells.filter(|&cell| origin.is_within(range, cell) && in_view.has(cell)) {
        if origin.steps_to(cell) <= 1 || is_lit_ground(cell) || is_lit_wall(cell) {
            seen.set(cell, true);
            if let Some(tile) = map.tile(cell) {
                known.see(cell, tile, &content);
            }
        }
    }
    sight.seen = seen;
}

/// A fire that is out of sight is remembered as burnt out, or no walk would ever go back to look.
fn forget_fires(content: Res<Content>, sight: Res<Sight>, mut known: ResMut<KnownMap>) {
    known.let_pass(&content, |cell| !sight.seen.has(cell));
}

fn remember_items(sight: Res<Sight>, mut known: ResMut<KnownMap>, items: Query<Lying>) {
    let mut in_sight: Vec<_> = items.iter().filter(|it| sight.seen.has(it.at.0)).collect();
    in_sight.sort_by_key(|it| *it.uid);
    known.items.retain(|known| !sight.seen.has(known.cell));
    known.items.extend(in_sight.iter().map(|it| it.known()));
    known.items.sort_by_key(|known| known.cell);
}

fn remember_hazards(
    sight: Res<Sight>,
    mut known: ResMut<KnownMap>,
    traps: Query<(&Position, &Trap)>,
    clouds: Query<(&Position, &Cloud)>,
    content: Res<Content>,
    player: Single<&Stats, With<Player>>,
) {
    known.clouds.retain(|&cell| !sight.seen.has(cell));
    for (&Position(cell), &cloud) in &clouds {
        if sight.seen.has(cell) && Danger::of(&content, None, Some(cloud), &player).is_some() {
            known.clouds.push(cell);
        }
    }
    known.clouds.sort_unstable();
    known.traps.retain(|&(cell, _)| !sight.seen.has(cell));
    known.traps.extend(
        traps
            .iter()
            .filter(|(at, _)| sight.seen.has(at.0))
            .map(|(at, &trap)| (at.0, trap)),
    );
    known.traps.sort_by_key(|&(cell, _)| cell);
}

fn mark_place(acting: Acting, mut known: ResMut<KnownMap>) {
    if let Some((_, Action::Avoid(cell))) = acting.get() {
        let marks = known.avoided.len();
        known.avoided.retain(|&mark| !KnownMap::covers(mark, cell));
        if known.avoided.len() == marks && known.tile(cell).is_some() {
            known.avoided.push(cell);
        }
    }
}
