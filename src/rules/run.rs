//! Beginning a run, and driving it one action of the player's at a time.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::floors;
use crate::{
    content::{BackgroundDef, Content, Id, Sex, SpeciesDef, Standing},
    model::*,
};

/// What a player chooses before the first move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub name: String,
    pub sex: Sex,
    pub species: Id<SpeciesDef>,
    pub background: Id<BackgroundDef>,
}

/// Starts a new game in the town.
pub fn begin(world: &mut World, seed: u64, origin: &Origin, bones: BonesPool) {
    let floor = FloorId::Town;
    reset(world, seed, floor, bones);
    let content = world.resource::<Content>().clone();
    let (species, background) = (&content[origin.species], &content[origin.background]);
    let character = Character {
        name: origin.name.clone(),
        sex: origin.sex,
        species: origin.species,
        background: origin.background,
        strength: species.strength + background.strength,
        intelligence: species.intelligence + background.intelligence,
        skills: background.skills,
        spells: background.spells.clone(),
        in_guild: background.guild,
        oaths: Vec::new(),
        faith: None,
        mutations: default(),
    };
    let items = background.items.iter().map(|&(count, kind)| Item {
        kind,
        count: count.into(),
    });
    let player = spawn_player(world, character, items, background.channels);
    school(world, player, background.standing());
    for &(_, kind) in &background.items {
        world.resource_mut::<Guises>().reveal(kind);
    }
    floors::enter(world, player, floor, floors::Approach::Start);
    settle(world);
}

/// Forgets any earlier run. There is no floor and no player until they are added.
pub fn reset(world: &mut World, seed: u64, floor: FloorId, bones: BonesPool) {
    clear_run(world);
    world.insert_resource(Run {
        seed,
        floor,
        deepest: floor.depth(),
        kills: 0,
        saidin_cleansed: false,
        outcome: None,
    });
    world.insert_resource(Clock::default());
    world.insert_resource(Uids::default());
    world.insert_resource(PlayRng(Stream::Play.generator(seed, &[])));
    world.insert_resource(StoredFloors::default());
    world.insert_resource(bones);
    world.insert_resource(Guises::dealt(world.resource(), seed));
}

/// Spawns the player, ready to act, wearing whichever of `items` fit a free slot.
pub fn spawn_player(
    world: &mut World,
    character: Character,
    items: impl Iterator<Item = Item>,
    channels: bool,
) -> Entity {
    let content = world.resource::<Content>();
    let (mut pack, mut equipment) = (Pack::default(), Equipment::default());
    for mut item in items.filter(|item| item.count > 0) {
        if let Some(slot) = content[item.kind].slot
            && !equipment.slots.contains_key(&slot)
        {
            equipment.slots.insert(slot, Item { count: 1, ..item });
            item.count -= 1;
        }
        if item.count > 0 {
            pack.add(item);
        }
    }
    let channeler = Channeler(character.sex);
    let uid = world.resource_mut::<Uids>().fresh();
    let state = (
        Energy(TURN_ENERGY),
        Experience::default(),
        Stamina::default(),
    );
    let mut player = world.spawn((uid, Player, character, pack, equipment, state));
    if channels {
        player.insert(channeler);
    }
    player.id()
}

/// Gives a new player their standing, and a wilder their block.
pub fn school(world: &mut World, player: Entity, standing: Standing) {
    let mut player = world.entity_mut(player);
    player.insert(Schooling {
        standing,
        ..default()
    });
    if standing == Standing::Wilder {
        player.insert(Blocked);
    }
}

/// Goes on with a saved run.
pub fn resume(world: &mut World, snapshot: &Snapshot) {
    snapshot.restore(world);
    settle(world);
}

/// Works out everything that is derived, after the state has been set from outside.
pub fn settle(world: &mut World) {
    // Speeds are not known until this has run, so the scheduler must not call anyone.
    run_turn(world, Moment::AwaitingPlayer);
    world.run_schedule(Present);
}

/// Has the player take an action, and plays on until it is their turn again or the run is over.
pub fn act(world: &mut World, action: Action) -> Vec<GameEvent> {
    let is_live = |world: &World| {
        world
            .get_resource::<Run>()
            .is_some_and(|run| run.outcome.is_none())
    };
    if is_live(world) {
        world.resource_mut::<PlayerAction>().0 = Some(action);
        while run_turn(world, Moment::Undecided) != Moment::AwaitingPlayer && is_live(world) {}
        world.run_schedule(Present);
    }
    take_events(world)
}

/// The events not yet handed out.
pub fn take_events(world: &mut World) -> Vec<GameEvent> {
    std::mem::take(&mut world.resource_mut::<Chronicle>().0)
}

fn run_turn(world: &mut World, opening: Moment) -> Moment {
    *world.resource_mut::<Moment>() = opening;
    world.run_schedule(Turn);
    *world.resource::<Moment>()
}

pub fn player(world: &mut World) -> Option<Entity> {
    world
        .query_filtered::<Entity, With<Player>>()
        .single(world)
        .ok()
}
