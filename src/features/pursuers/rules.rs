//! Stirring a pursuer, and its hunt.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::components::{PursuedIn, Pursuit, pursuer_of};
use crate::{
    content::{Content, Prey, Pursuer},
    engine::*,
    features::terrain::air::Air,
    grid::{Cell, DistanceMap, path_to_nearest},
};

/// It rises this many steps from the player, or as far off as the floor allows.
const RISES_AT: u16 = 14;
/// Its cloud outlasts the player's next action, so that there is always a turn in which to step out.
const CLOUD_LASTS: i32 = 2;

pub fn plugin(app: &mut App) {
    let is_here = |content: Res<Content>, run: Res<Run>| pursuer_of(&content, &run).is_some();
    app.add_rule(Stage::Upkeep, When::round_ends().only_if(is_here), pursue)
        .add_rule(
            Stage::Consequences,
            on_event!(EventKind::Drew(_)),
            feel_channeling,
        )
        .add_rule(
            Stage::Consequences,
            on_event!(EventKind::Arrived(
                Arrival::Discovery | Arrival::Return | Arrival::Abroad
            )),
            leave_behind,
        );
}

/// Stairs end a hunt, but what has been stirred stays so throughout its region.
fn leave_behind(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    player: Single<(Entity, &Pursuit, &PursuedIn)>,
) {
    let (player, pursuit, &PursuedIn(region)) = *player;
    let is_in_region =
        pursuer_of(&content, &run).is_some() && content.region_id_at(run.depth_on_road()) == region;
    if matches!(pursuit, Pursuit::Hunting { .. }) || !is_in_region {
        commands.entity(player).remove::<(Pursuit, PursuedIn)>();
    }
}

fn feel_channeling(
    mut events: MessageReader<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    player: Single<(Entity, &mut Pursuit)>,
) {
    let (player, mut pursuit) = player.into_inner();
    for event in events.read().filter(|it| it.subject == player) {
        if let (&EventKind::Drew(mana), Pursuit::Stirring(stirred), Some(pursuer)) =
            (&event.kind, &mut *pursuit, pursuer_of(&content, &run))
        {
            *stirred = stirred
                .saturating_add(mana.saturating_mul(pursuer.per_mana))
                .min(pursuer.rouses_at);
        }
    }
}

pub fn cloud_of(content: &Content, run: &Run, pursuer: &Pursuer) -> Cloud {
    Cloud {
        kind: pursuer.cloud,
        rounds: CLOUD_LASTS,
        power: ground_potency(content, run.floor).power,
        spares_monsters: false,
    }
}

/// It crosses chasms and seeps under doors.
fn lets_through(content: &Content, map: &Map, cell: Cell) -> bool {
    map.terrain(cell, content)
        .is_some_and(|it| (!it.solid || it.opens_to.is_some()) && it.repels.is_none())
}

fn rising_place(content: &Content, map: &Map, player: Cell, rng: &mut Generator) -> Cell {
    let mut steps = DistanceMap::unspread(map.area(), [player]);
    steps.spread(RISES_AT, None, |cell| {
        map.terrain(cell, content)
            .is_some_and(|it| !it.solid || it.opens_to.is_some())
    });
    let open = Vec::from_iter(
        map.area()
            .cells()
            .filter(|&it| lets_through(content, map, it)),
    );
    let farthest = open.iter().map(|&it| steps.get(it)).max().flatten();
    let places = Vec::from_iter(open.into_iter().filter(|&it| steps.get(it) == farthest));
    places.choose(rng).copied().unwrap_or(player)
}

fn pursue(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    mut air: Air,
    mut rng: ResMut<PlayRng>,
    content: Res<Content>,
    run: Res<Run>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    player: Single<
        (
            Entity,
            &Position,
            &Equipment,
            Has<Holding>,
            Option<&Pursuit>,
        ),
        With<Player>,
    >,
    allies: Query<&Ally>,
) {
    let (Some(pursuer), (player, &Position(here), equipment, is_holding, before)) =
        (pursuer_of(&content, &run), *player)
    else {
        return;
    };
    let has_light =
        !equipment.light_covered && equipment.definitions(&content).any(|it| it.light.is_some());
    let stirring = stirring(pursuer, has_light, is_holding);
    let now = match before.copied().unwrap_or(Pursuit::Stirring(0)) {
        Pursuit::Stirring(so_far) if so_far + stirring >= pursuer.rouses_at => {
            events.write(EventKind::WasPursued.of(player));
            Pursuit::Hunting {
                at: rising_place(&content, &map, here, &mut rng.0),
                turns_left: pursuer.stays,
            }
        }
        Pursuit::Stirring(so_far) if stirring == 0 => {
            Pursuit::Stirring((so_far - pursuer.calms).max(0))
        }
        Pursuit::Stirring(so_far) => Pursuit::Stirring(so_far + stirring),
        Pursuit::Hunting {
            turns_left: ..=0, ..
        } => {
            events.write(EventKind::OutlastedPursuer.of(player));
            Pursuit::Stirring(0)
        }
        Pursuit::Hunting { at, turns_left } => {
            let is_prey = |cell| match pursuer.hunts {
                Prey::Player => cell == here,
                Prey::Nearest => occupancy
                    .at(cell)
                    .is_some_and(|it| allies.get(it).map_or(true, |it| it.is_companion())),
            };
            let moves = Chance::percent(pursuer.pace).roll(&mut rng.0) && !is_prey(at);
            let way = moves.then(|| {
                path_to_nearest(
                    map.area(),
                    at,
                    |it| lets_through(&content, &map, it),
                    is_prey,
                )
            });
            Pursuit::Hunting {
                at: way.flatten().map_or(at, |it| it[0]),
                turns_left: (turns_left - 1 - i32::from(stirring == 0)).max(0),
            }
        }
    };
    if let Pursuit::Hunting { at, .. } = now {
        let cloud = cloud_of(&content, &run, pursuer);
        let is_shut = |cell| map.is_solid(cell) || !lets_through(&content, &map, cell);
        let mut clouds = air.read();
        let filled = blast(at, pursuer.radius, &is_shut)
            .into_iter()
            .filter(|&it| !is_shut(it));
        clouds.0.extend(filled.map(|cell| (cell, cloud)));
        air.write(clouds);
    }
    commands
        .entity(player)
        .insert((now, PursuedIn(content.region_id_at(run.depth_on_road()))));
}

/// What one turn adds.
fn stirring(pursuer: &Pursuer, has_light: bool, is_holding: bool) -> i32 {
    pursuer.each_turn
        + pursuer.light * i32::from(has_light)
        + pursuer.holding * i32::from(is_holding)
}
