//! The world of dreams: a copy of the floor, to scout while the body sleeps.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use crate::{
    content::{Content, Effect, Trait},
    engine::*,
    features::{
        awareness::components::Awareness,
        dungeon::floors::{Approach, store_floor, travel},
        embrace::components::Shielded,
        oaths::rules::is_a_threat,
        relics::study::works_untaught,
        spawning::rules::{spawn_monster, spawn_near},
    },
    grid::Cell,
};

/// No nightmare begins within this many steps of the dreamer.
const NIGHTMARES_BEYOND: i32 = 12;
/// Whoever comes to speak with the dreamer stands within this many steps.
const GUIDE_WITHIN: u16 = 3;

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Restrict, When::rare_action(), check)
        .add_rule(Stage::Travel, When::always().while_any::<Dreaming>(), wake)
        .add_rule(Stage::Travel, on_effect!(Effect::Dream { .. }), fall_asleep);
}

/// What lies about in a dream is only a reflection, and its stairs lead nowhere.
fn check(
    mut acting: Acting,
    content: Res<Content>,
    unidentified: Res<Unidentified>,
    clock: Res<Clock>,
    run: Res<Run>,
    sight: Res<Sight>,
    player: Single<(Entity, &Pack, Option<&Shielded>, Has<HeldBy>, Has<Dreaming>), With<Player>>,
    monsters: Query<(&Position, &Awareness, &Perceived), Without<Ally>>,
) {
    let (player, pack, shield, is_bound, is_dreaming) = *player;
    let Some((_, action)) = acting.get().filter(|&(actor, _)| actor == player) else {
        return;
    };
    let brings_dreams = |index| {
        let abilities = pack
            .get(index)
            .into_iter()
            .filter(|item: &Item| {
                !unidentified.hides(item.kind) || works_untaught(&content, item.kind)
            })
            .flat_map(|item| content[item.kind].abilities());
        abilities
            .flat_map(|ability| &ability.effects)
            .any(|effect| matches!(effect, Effect::Dream { .. }))
    };
    let is_hunted = || {
        let is_held = is_bound || shield.is_some_and(|shield| !shield.holders.is_empty());
        is_held
            || monsters.iter().any(|(at, &awareness, &perceived)| {
                // What hunts behind a wall keeps nobody awake.
                let is_near = sight.in_view.has(at.0) || perceived.is_attacking(clock.turn);
                is_near && is_a_threat(awareness, perceived, &clock)
            })
    };
    acting.require(match action {
        Action::Wake => ensure(is_dreaming, Refusal::NotDreaming),
        Action::PickUp
        | Action::Gather
        | Action::GatherOnly(_)
        | Action::Drop(_)
        | Action::Ascend
        | Action::Descend
        | Action::DescendInto(_)
        | Action::Travel(_)
        | Action::EnterGateway => ensure(!is_dreaming, Refusal::OnlyADream),
        Action::Use(index, _) if brings_dreams(index) => ensure(!is_dreaming, Refusal::OnlyADream)
            .and(ensure(run.floor.is_lasting(), Refusal::OtherWorld))
            .and(ensure(!is_hunted(), Refusal::CannotSleep)),
        _ => Ok(()),
    });
}

fn fall_asleep(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    clock: Res<Clock>,
    run: Res<Run>,
    sleepers: Query<&Position, (With<Player>, Without<Dreaming>, Without<Dead>)>,
) {
    let dream = |impact: &Impact| match impact.effect {
        // Another world would not be there to wake in.
        Effect::Dream { turns } if run.floor.is_lasting() => {
            Some((impact.target, sleepers.get(impact.target).ok()?.0, turns))
        }
        _ => None,
    };
    if let Some((player, body, turns)) = impacts.read().filter_map(dream).last() {
        let dreaming = Dreaming {
            body,
            ends_on_round: clock.round + turns as u64,
        };
        commands.queue(move |world: &mut World| enter_dream(world, player, dreaming));
    }
}

/// Puts the floor away, and leaves its ground and the look of its items behind.
fn enter_dream(world: &mut World, player: Entity, dreaming: Dreaming) {
    store_floor(world);
    let mut waking = world
        .query_filtered::<Entity, Or<(With<Monster>, With<Cloud>, With<Trap>, With<Phantom>)>>();
    for entity in waking.iter(world).collect::<Vec<_>>() {
        if let Some(&Position(cell)) = world
            .get(entity)
            .filter(|_| world.get::<Monster>(entity).is_some())
        {
            world.resource_mut::<Occupancy>().0.set(cell, None);
        }
        world.despawn(entity);
    }
    // The dream has a light of its own, everywhere.
    let mut layout = world.resource::<Map>().layout().clone();
    layout.daylit = layout.daylit.map(|_| true);
    world.insert_resource(Map::new(layout, world.resource()));
    let mut run = world.resource_mut::<Run>();
    let depth = run.floor.depth();
    run.floor = FloorId::Dream(depth);
    world.entity_mut(player).insert(dreaming);
    world.write_message(EventKind::Arrived(Arrival::Dream).of(player));

    let (content, map) = (world.resource::<Content>().clone(), world.resource::<Map>());
    let steps = map.steps_from(dreaming.body);
    let region = content.region_id_at(world.resource::<Run>().depth_on_road());
    let is_lair = |&cell: &Cell| map.is_ground(cell) && steps.get(cell) > Some(NIGHTMARES_BEYOND);
    let lairs: Vec<_> = map.area().cells().filter(is_lair).collect();
    let rng = &mut world.resource_mut::<PlayRng>().0;
    let kinds = |speaks: bool| {
        content.monsters.iter().map(move |(id, kind)| {
            let suits = kind.is(Trait::Dreamt)
                && kind.found.admits(region)
                && kind.serves.is_some() == speaks;
            (id, i32::from(suits) * kind.found.weight_at(depth))
        })
    };
    let guide = weighted(kinds(true), rng);
    let count = content.rules.relics.dream.nightmares.roll(rng) as usize;
    let lairs: Vec<_> = lairs.sample(rng, count).copied().collect();
    let nightmares: Vec<_> = lairs
        .into_iter()
        .filter_map(|cell| Some((weighted(kinds(false), rng)?, cell)))
        .collect();
    for (kind, cell) in nightmares {
        let nightmare = spawn_monster(world, kind, cell);
        world.entity_mut(nightmare).insert(Spawned::Dreamt);
    }
    if let Some(guide) = guide {
        spawn_near(world, guide, dreaming.body, GUIDE_WITHIN);
    }
}

/// The dreamer brings back their wounds, and what they have seen of the floor.
fn wake(
    mut commands: Commands,
    acting: Acting,
    clock: Res<Clock>,
    dreamer: Single<(Entity, &Dreaming), Without<Dead>>,
) {
    let (
        player,
        &Dreaming {
            body,
            ends_on_round,
        },
    ) = *dreamer;
    if acting.get() == Some((player, Action::Wake)) || clock.round >= ends_on_round {
        commands.queue(move |world: &mut World| {
            let (dreamt, dream) = (
                world.resource::<KnownMap>().clone(),
                world.resource::<Run>().floor,
            );
            world.entity_mut(player).remove::<Dreaming>();
            travel(
                world,
                player,
                FloorId::at_depth(dream.depth()),
                Approach::Waking(body),
            );

            world.resource_mut::<KnownMap>().fill_in_from(&dreamt);
        });
    }
}
