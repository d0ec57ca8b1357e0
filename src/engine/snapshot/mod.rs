//! Runs and floors as plain data: what is kept of a floor left behind, saved, and hashed.

mod encoded;
mod record;
mod salvage;
mod shared;
mod soundness;

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Births, BonesPool, Clock, Dead, FloorId, GameMode, InTow, KnownMap, Layout, Map, Monster,
    Occupancy, PlayRng, Player, Position, Run, Scent, Uid, Uids, Unidentified,
};
use crate::{
    content::{Content, digest},
    grid::Grid,
};

pub use self::{encoded::*, record::*, shared::*};

/// A floor has come back from a save or from store, and the content may have changed meanwhile.
#[derive(Event, Clone, Copy)]
pub struct FloorRestored;

fn records(world: &World, of_player: bool) -> Vec<record::Record> {
    let saved = world.resource::<SavedComponents>();
    let entities = world
        .iter_entities()
        .filter(|it| it.contains::<Player>() == of_player && !it.contains::<InTow>());
    let numbered = entities.filter_map(|it| Some((*it.get::<Uid>()?, it)));
    numbered
        .sorted_by_key(|it| it.0)
        .map(|(_, it)| saved.record(it))
        .collect()
}

fn spawn_all(records: &[record::Record], world: &mut World) {
    let saved = world.resource::<SavedComponents>().clone();
    records.iter().for_each(|it| saved.spawn(it, world));
}

fn despawn_all<F: bevy::ecs::query::QueryFilter>(world: &mut World) {
    let entities: Vec<_> = world.query_filtered::<Entity, F>().iter(world).collect();
    for entity in entities {
        world.despawn(entity);
    }
}

/// Despawns everything that belongs to a run.
pub fn clear_run(world: &mut World) {
    despawn_all::<With<Uid>>(world);
}

/// A floor and everything on it but the player.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloorSnapshot {
    layout: Layout,
    known: KnownMap,
    scent: Scent,
    births: Births,
    entities: Vec<record::Record>,
}

impl FloorSnapshot {
    /// A floor with nothing on it, that nobody has seen.
    pub fn empty(layout: Layout) -> Self {
        let area = layout.tiles.area();
        let scent = Scent(Grid::filled(area, 0));
        Self {
            layout,
            known: KnownMap::blank(area),
            scent,
            births: Births::default(),
            entities: Vec::new(),
        }
    }

    pub fn capture(world: &World) -> Self {
        Self {
            layout: world.resource::<Map>().layout().clone(),
            known: world.resource::<KnownMap>().clone(),
            scent: world.resource::<Scent>().clone(),
            births: *world.resource(),
            entities: records(world, false),
        }
    }

    pub fn known(&self) -> &KnownMap {
        &self.known
    }

    /// Makes this the live floor. The player is not yet on it.
    pub fn restore(&self, world: &mut World) {
        despawn_all::<(With<Uid>, Without<Player>, Without<InTow>)>(world);
        let map = Map::new(self.layout.clone(), world.resource::<Content>());
        let mut occupancy = Occupancy(Grid::filled(map.area(), None));
        spawn_all(&self.entities, world);
        // What died just as the floor was left has yet to be buried.
        let mut monsters = world
            .query_filtered::<(Entity, &Position), (With<Monster>, Without<InTow>, Without<Dead>)>(
            );
        for (monster, position) in monsters.iter(world) {
            occupancy.0.set(position.0, Some(monster));
        }
        world.insert_resource(map);
        world.insert_resource(occupancy);
        world.insert_resource(self.known.clone());
        world.insert_resource(self.scent.clone());
        world.insert_resource(self.births);
    }
}

/// A floor that the player has left. It is shared, so that a save neither copies nor encodes it again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredFloor {
    pub floor: Arc<Encoded<FloorSnapshot>>,
    /// The round on which it was left.
    pub left_on: u64,
    /// Stands for the floor in the run's hash.
    digest: u64,
}

impl StoredFloor {
    pub fn new(floor: FloorSnapshot, left_on: u64) -> Self {
        let floor = Encoded::new(floor);
        Self {
            left_on,
            digest: digest_of(&(&floor, left_on)),
            floor: Arc::new(floor),
        }
    }
}

#[derive(Resource, Clone, Debug, Default)]
pub struct StoredFloors(pub BTreeMap<FloorId, StoredFloor>);

/// A whole run, between two of the player's actions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    live: Live,
    stored: Vec<(FloorId, StoredFloor)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Live {
    run: Run,
    clock: Clock,
    rng: PlayRng,
    uids: Uids,
    bones: BonesPool,
    #[serde(rename = "guises")]
    unidentified: Unidentified,
    players: Vec<record::Record>,
    floor: FloorSnapshot,
}

impl Snapshot {
    pub fn capture(world: &World) -> Self {
        let live = Live {
            run: world.resource::<Run>().clone(),
            clock: *world.resource(),
            rng: world.resource::<PlayRng>().clone(),
            uids: *world.resource(),
            bones: world.resource::<BonesPool>().clone(),
            unidentified: world.resource::<Unidentified>().clone(),
            players: records(world, true),
            floor: FloorSnapshot::capture(world),
        };
        Self {
            live,
            stored: world
                .resource::<StoredFloors>()
                .0
                .clone()
                .into_iter()
                .collect(),
        }
    }

    pub fn restore(&self, world: &mut World) {
        let Live {
            run,
            clock,
            rng,
            uids,
            bones,
            unidentified,
            players,
            floor,
        } = &self.live;
        clear_run(world);
        floor.restore(world);
        spawn_all(players, world);
        let mut players = world.query_filtered::<(Entity, &Position), With<Player>>();
        if let Ok((player, &Position(cell))) = players.single(world) {
            world.resource_mut::<Occupancy>().0.set(cell, Some(player));
        }
        world.insert_resource(run.clone());
        world.insert_resource(*clock);
        world.insert_resource(rng.clone());
        world.insert_resource(*uids);
        world.insert_resource(bones.clone());
        world.insert_resource(unidentified.clone());
        world.insert_resource(StoredFloors(self.stored.iter().cloned().collect()));
    }

    /// The name of a component in it that only another program's plugin could take up, if there is one.
    pub fn foreign_component(&self, saved: &SavedComponents) -> Option<&str> {
        let floors = self
            .stored
            .iter()
            .map(|(_, it)| &**it.floor)
            .chain([&self.live.floor]);
        let mut records = floors.flat_map(|it| &it.entities).chain(&self.live.players);
        records.find_map(|it| saved.stranger(it))
    }

    pub fn mode(&self) -> GameMode {
        self.live.run.mode
    }

    pub fn turn(&self) -> u64 {
        self.live.clock.turn
    }

    /// Equal for two runs exactly when they will go on alike.
    pub fn hash(&self) -> StateHash {
        let stored: Vec<_> = self
            .stored
            .iter()
            .map(|(id, stored)| (id, stored.digest))
            .collect();
        StateHash(digest_of(&(&self.live, stored)))
    }
}

fn digest_of(state: &impl Serialize) -> u64 {
    // Writing to memory fails only for a map key that JSON cannot hold, and the state has none.
    digest(serde_json::to_vec(state).unwrap_or_default())
}

/// A fingerprint of a run's whole state. It prints as sixteen hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct StateHash(u64);

impl std::fmt::Display for StateHash {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<StateHash> for String {
    fn from(hash: StateHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for StateHash {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}
