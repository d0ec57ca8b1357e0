//! Granting wishes in a sandbox run.

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    content::{Content, Id, MAX_LEVEL, MAX_SKILL, MonsterDef, Skill, SpellDef, Standing},
    engine::*,
    features::{
        character::beginning::give_standing,
        detection::components::Omniscient,
        dungeon::{floors, floors::Approach},
        embrace::components::{Blocked, BurntOut, Calling},
        portals::{components::Abroad, rules::go_abroad},
        spawning::rules::{SUMMONS_REACH, spawn_near},
        travelling::components::Gateway,
    },
    grid::Cell,
};

/// How far off a monster is put: near enough to see by a torch, and too far to strike at once.
const ARMS_LENGTH: i32 = 3;
const GROWTH: i32 = 3;

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::Wish(..)), check)
        .add_rule(Stage::Travel, on_action!(Action::Wish(..)), grant_wish)
        .add_rule(
            Stage::Report,
            When::always().while_any::<Omniscient>(),
            reveal_floor,
        );
}

fn check(mut acting: Acting, run: Res<Run>) {
    if let Some((_, Action::Wish(_))) = acting.get() {
        acting.require(ensure(run.mode == GameMode::Sandbox, Refusal::NotASandbox));
    }
}

fn grant_wish(mut commands: Commands, acting: Acting) {
    let Some((player, Action::Wish(wish))) = acting.get() else {
        return;
    };
    commands.queue(move |world: &mut World| match wish {
        Wish::Monster(kind, aim) => conjure(world, player, kind, aim),
        Wish::Item(kind) => {
            world.resource_mut::<Unidentified>().reveal(kind);
            let count = world.resource::<Content>()[kind].stack.max();
            hand_over(world, player, Item::plain(kind, count));
        }
        Wish::Spell(spell) => teach(world, player, spell),
        Wish::Floor(depth) => go_to(world, player, FloorId::at_depth(depth)),
        Wish::World(other) => {
            world.entity_mut(player).remove::<Dreaming>();
            go_abroad(world, player, other);
        }
        Wish::Reveal(true) => _ = world.entity_mut(player).insert(Omniscient::default()),
        Wish::Reveal(false) => _ = world.entity_mut(player).remove::<Omniscient>(),
        Wish::Growth => grow(world, player),
        Wish::Restore => {
            let mut body = world.entity_mut(player);
            body.remove::<(BurntOut, Blocked)>();
            body.insert((Statuses::default(), Stamina::default()));
            trigger_now(world, Freed(player));
            edit(world, player, |health: &mut Health| {
                health.current = health.max
            });
        }
    });
}

fn conjure(world: &mut World, player: Entity, kind: Id<MonsterDef>, aim: Option<Cell>) {
    let (map, sight) = (world.resource::<Map>(), world.resource::<Sight>());
    let (here, occupancy) = (sight.origin, world.resource::<Occupancy>());
    let is_free = |&cell: &Cell| occupancy.is_free(map, cell) && sight.seen.has(cell);
    let east = Cell::new(here.x + ARMS_LENGTH, here.y);
    let near = aim
        .or_else(|| east.nearest(here.disc(2 * ARMS_LENGTH).filter(is_free)))
        .unwrap_or(here);
    let near = map.within_reach(near, if map.is_ground(near) { near } else { here });
    if spawn_near(world, kind, near, SUMMONS_REACH).is_none() {
        world.write_message(EventKind::Refused(Refusal::CannotBeGranted).of(player));
    }
    let content = world.resource::<Content>().clone();
    world
        .resource_mut::<MonsterMemory>()
        .study(kind, &content[kind]);
}

fn teach(world: &mut World, player: Entity, spell: Id<SpellDef>) {
    let sex = edit(world, player, |character: &mut Character| {
        if !character.spells.contains(&spell) {
            character.spells.push(spell);
        }
        let skills = &mut character.skills;
        skills.set(Skill::Spellcasting, skills.get(Skill::Spellcasting).max(1));
        character.sex
    });
    if let Some(sex) = sex.filter(|_| world.get::<Channeler>(player).is_none()) {
        world.entity_mut(player).insert(Channeler(sex));
        give_standing(world, player, Standing::Trained, Calling::Spark);
    }
    world.write_message(EventKind::Memorised(spell).of(player));
}

fn go_to(world: &mut World, player: Entity, floor: FloorId) {
    world
        .entity_mut(player)
        .remove::<(Dreaming, Abroad, Gateway)>();
    if world.resource::<Run>().floor == floor {
        // It is not stored first, so it is made again from the files as they now are.
        floors::enter(world, player, floor, Approach::Waystone);
    } else {
        floors::travel(world, player, floor, Approach::Waystone);
    }
}

fn grow(world: &mut World, player: Entity) {
    let rules = world.resource::<Content>().rules.growth.clone();
    let level = edit(world, player, |total: &mut Experience| {
        let level = (experience::level(&rules, *total) + GROWTH).min(MAX_LEVEL);
        total.spent += (experience::needed_for(&rules, level) - total.total()).max(0);
        level
    });
    edit(world, player, |Character { skills, .. }: &mut Character| {
        for &skill in Skill::VARIANTS {
            skills.set(skill, (skills.get(skill) + GROWTH).min(MAX_SKILL));
        }
    });
    world.write_message_batch(level.map(|level| EventKind::ReachedLevel(level).of(player)));
}

fn reveal_floor(
    mut noises: MessageReader<Noise>,
    current: Res<CurrentAction>,
    map: Res<Map>,
    mut known: ResMut<KnownMap>,
    player: Single<(Entity, &mut Omniscient)>,
    items: Query<Lying>,
) {
    let (player, mut seer) = player.into_inner();
    let loudest = noises.read().map(|noise| noise.loudness).max();
    if current.was_spent_by(player) {
        seer.noise = loudest.unwrap_or(0);
    }
    if current.awaits_player() {
        map.layout()
            .tiles
            .iter()
            .for_each(|(cell, tile)| known.remember(cell, Some(tile)));
        let mut items = Vec::from_iter(items);
        items.sort_by_key(|it| (it.at.0, *it.uid));
        known.items = items.iter().map(|it| it.known()).collect();
    }
}
