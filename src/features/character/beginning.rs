//! Beginning a run, and making its player.

use bevy::prelude::*;

use super::origin::{Origin, Outfit};
use crate::{
    content::{Content, Standing},
    engine::*,
    features::{
        dungeon::floors,
        embrace::components::{Blocked, Calling, Schooling},
        factions::components::Membership,
        growth::components::Training,
    },
};

/// Starts a new game in the town.
pub fn begin_run(world: &mut World, seed: u64, origin: &Origin, bones: BonesPool) {
    let floor = FloorId::Town;
    reset_run(world, seed, floor, bones);
    let mut run = world.resource_mut::<Run>();
    (run.mode, run.is_campaign) = (origin.mode, true);
    let content = world.resource::<Content>().clone();
    let Outfit {
        strength,
        intelligence,
        skills,
        plan,
        spells,
        items,
        channels,
        standing,
    } = origin.outfit(&content);
    let character = Character {
        name: origin.name.clone(),
        sex: origin.sex,
        species: origin.species,
        background: origin.background,
        strength,
        intelligence,
        skills,
        spells,
        in_guild: content[origin.background].guild,
        oaths: Vec::new(),
        faith: None,
        mutations: default(),
        knacks: Vec::new(),
    };
    let player = spawn_player(world, character, items.iter().copied(), channels);
    world.entity_mut(player).insert((
        Purse(content.campaign.gold.start),
        Training {
            by_hand: false,
            own_plan: plan,
        },
    ));
    origin.challenges.give_to(&mut world.entity_mut(player));
    give_standing(world, player, standing, Calling::of(&skills));
    for item in items {
        world.resource_mut::<Unidentified>().reveal(item.kind);
    }
    floors::enter(world, player, floor, floors::Approach::Start);
    settle(world);
}

/// Forgets any earlier run. There is no floor and no player until they are added.
pub fn reset_run(world: &mut World, seed: u64, floor: FloorId, bones: BonesPool) {
    clear_run(world);
    world.insert_resource(Run {
        has_forks: true,
        seed,
        floor,
        deepest: floor.depth(),
        kills: 0,
        saidin_cleansed: false,
        mode: GameMode::Standard,
        is_campaign: false,
        mended: 0,
        revivals: 0,
        outcome: None,
        road: default(),
    });
    world.insert_resource(Clock::default());
    world.insert_resource(Uids::default());
    world.insert_resource(PlayRng(Stream::Play.generator(seed, &[])));
    world.insert_resource(StoredFloors::default());
    world.insert_resource(bones);
    world.insert_resource(Unidentified::dealt(world.resource(), seed));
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

/// Gives a new player their standing, a member their place, and a wilder their block.
pub fn give_standing(world: &mut World, player: Entity, standing: Standing, calling: Calling) {
    let faction = world
        .get::<Character>(player)
        .and_then(|it| world.resource::<Content>().faction_for(it.sex, it.species));
    let mut player = world.entity_mut(player);
    player.insert(Schooling {
        standing,
        calling,
        ..default()
    });
    if let (Some(faction), Standing::Enrolled | Standing::Trained | Standing::Retained) =
        (faction, standing)
    {
        let rank = usize::from(standing == Standing::Trained);
        player.insert(Membership {
            faction,
            rank,
            reported_on: 0,
            owed: default(),
        });
    }
    if standing == Standing::Wilder {
        player.insert(Blocked);
    }
}
