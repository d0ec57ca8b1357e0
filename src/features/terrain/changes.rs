//! One terrain turning into another, by time or by an effect, and what becomes of whatever lay on it.

use bevy::{ecs::system::SystemParam, platform::collections::HashSet, prelude::*};
use itertools::Itertools;

use crate::{
    content::{Content, Effect, HazardKind, Id, TerrainDef},
    engine::{
        AbilityUser, AddRule, Chance, EffectOnCell, EventKind, GameEvent, Item, KnownMap, Map,
        Occupancy, PlayRng, Player, Position, Scent, Stage, Uid, When, on_effect,
    },
    grid::Cell,
};

/// A floor that has been left for this many rounds has burnt out and thawed.
const SETTLES_WITHIN: u64 = 30;
/// The player hears terrain that they know of change itself from this far off.
pub const MECHANISM_HEARD: i32 = 15;

pub fn plugin(app: &mut App) {
    let is_undermined = || When::holds(|it: Res<Undermined>| !it.0.is_empty());
    app.init_resource::<Undermined>()
        .add_rule(
            Stage::Effects,
            on_effect!(Effect::SetTerrain { .. }),
            set_terrain,
        )
        .add_rule(Stage::Aftermath, is_undermined(), lose_items)
        // Again, for a floor that has settled while the player was away.
        .add_rule(Stage::Consequences, is_undermined(), lose_items);
}

/// The cells that have turned into hazards or walls in this pass.
#[derive(Resource, Default)]
pub struct Undermined(HashSet<Cell>);

/// Changes terrain.
#[derive(SystemParam)]
pub struct Ground<'w> {
    pub content: Res<'w, Content>,
    pub map: ResMut<'w, Map>,
    pub occupancy: Res<'w, Occupancy>,
    scent: ResMut<'w, Scent>,
    undermined: ResMut<'w, Undermined>,
}

impl Ground<'_> {
    /// Says whether it changed. Nothing solid closes on a creature.
    pub fn change(&mut self, cell: Cell, tile: Id<TerrainDef>) -> bool {
        let terrain = &self.content[tile];
        if self.map.tile(cell).is_none_or(|it| it == tile)
            || (terrain.solid && self.occupancy.at(cell).is_some())
        {
            return false;
        }
        self.map.set_tile(cell, tile, &self.content);
        if !terrain.holds_scent() {
            self.scent.0.set(cell, 0);
        }
        self.undermined
            .0
            .extend((!terrain.is_passable()).then_some(cell));
        true
    }
}

fn set_terrain(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut ground: Ground,
    mut rng: ResMut<PlayRng>,
    mut known: ResMut<KnownMap>,
    player: Single<&Position, With<Player>>,
) {
    for EffectOnCell {
        user,
        footprint,
        effect,
        ..
    } in cell_effects.read()
    {
        let &Effect::SetTerrain { to, from, chance } = effect else {
            continue;
        };
        for &cell in footprint.area.iter().chain(&footprint.obstacle) {
            let Some(tile) = ground.map.tile(cell) else {
                continue;
            };
            let is_own = *user == AbilityUser::Ground(tile, cell);
            let is_meant = from.map_or_else(
                || is_own || ground.content.is_plain_ground(tile),
                |it| it == tile,
            );
            if is_meant
                && !ground.content.is_landmark(tile)
                && Chance::percent(chance).roll(&mut rng.0)
                && ground.change(cell, to)
                && is_own
                && known.tile(cell) == Some(tile)
                && cell.is_within(MECHANISM_HEARD, player.0)
            {
                known.see(cell, to, &ground.content);
            }
        }
    }
}

/// Fire takes scrolls, and a chasm or lava takes anything that is not precious. Whatever else has
/// lost its footing comes to rest on the nearest ground that the player can get to.
fn lose_items(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    map: Res<Map>,
    mut undermined: ResMut<Undermined>,
    player: Single<(Entity, &Position), With<Player>>,
    mut items: Query<(Entity, &Uid, &Item, &mut Position), Without<Player>>,
) {
    let (cells, (player, &Position(here))) = (std::mem::take(&mut undermined.0), *player);
    for (entity, _, &item, mut at) in items
        .iter_mut()
        .filter(|it| cells.contains(&it.3.0))
        .sorted_by_key(|it| *it.1)
    {
        let is_lost = match map.hazard(at.0) {
            Some(HazardKind::Fire) => content[item.kind].scroll,
            Some(HazardKind::Chasm | HazardKind::Lava) => true,
            Some(HazardKind::Water) | None => false,
        };
        if is_lost && !content.is_precious(item.kind) {
            commands.entity(entity).despawn();
            events.write(EventKind::ItemLost(item, at.0).of(player));
        } else if !map.holds_items(at.0) {
            at.0 = map.within_reach(at.0, here);
        }
    }
}

/// Brings the ground of a floor that has just been restored through the rounds for which the player
/// was away.
pub fn settle_ground(world: &mut World, rounds: u64) {
    fn settle_all(mut ground: Ground) {
        for (cell, tile) in ground.map.active().collect_vec() {
            let settled = ground.content.settled(tile);
            ground.change(cell, settled);
        }
    }
    if rounds >= SETTLES_WITHIN {
        world.run_system_cached(settle_all).ok();
    }
}
