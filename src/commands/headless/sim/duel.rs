//! Setting monsters against the characters that the bot really has at some depth.

use std::collections::BTreeMap;

use bevy::prelude::*;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::{nth_background, origin_for, play_out};
use crate::{
    commands::headless::{print, print_json},
    content::{BackgroundDef, Content, Fault, Faults, Id, MonsterDef},
    engine::*,
    features::{awareness::components::Awareness, spawning::rules::spawn_near},
    grid::Cell,
    play::{
        Bot, DamageTally, GamePlugins, damage_tally_plugin,
        session::{self, Opening},
    },
};

/// The monsters begin this far off, or as nearly as there is open ground in view.
const STEPS_APART: i32 = 5;
/// A pack spreads this far from there.
const PACK_REACH: u16 = 8;
/// After this many turns, nobody has won.
const LONGEST_FIGHT: u64 = 300;

pub struct Duels {
    pub monsters: Vec<Id<MonsterDef>>,
    pub depth: i32,
    pub games: u64,
    pub repeat: u64,
    pub seed: u64,
    /// `None` rotates through them all.
    pub background: Option<Id<BackgroundDef>>,
    pub json: bool,
}

struct Fight {
    background: &'static str,
    /// `None` if the character left the floor, or time ran out.
    is_won: Option<bool>,
    turns: u64,
    damage_taken: u64,
    damage_dealt: u64,
    level: i32,
    health: i32,
}

/// The counts are of fights, and the rest are means over them.
#[derive(Serialize)]
struct Figures {
    fights: usize,
    won: usize,
    died: usize,
    turns: f64,
    damage_taken: f64,
    damage_dealt: f64,
    level: f64,
    max_hp: f64,
}

impl Figures {
    fn of(fights: &[&Fight]) -> Self {
        let mean = |of: fn(&Fight) -> f64| {
            fights.iter().map(|it| of(it)).sum::<f64>() / fights.len() as f64
        };
        let count = |is_won| fights.iter().filter(|it| it.is_won == Some(is_won)).count();
        Self {
            fights: fights.len(),
            won: count(true),
            died: count(false),
            turns: mean(|it| it.turns as f64),
            damage_taken: mean(|it| it.damage_taken as f64),
            damage_dealt: mean(|it| it.damage_dealt as f64),
            level: mean(|it| it.level.into()),
            max_hp: mean(|it| it.health.into()),
        }
    }
}

impl Duels {
    pub fn run(&self, content: &Content) -> Result<(), Faults> {
        let fights: Vec<_> = (0..self.games)
            .into_par_iter()
            .flat_map_iter(|it| self.fights_of_game(content, it))
            .collect();
        if fights.is_empty() {
            return Err(Fault::new(
                "duel",
                format!(
                    "no character reached depth {} with room to fight; try more --games",
                    self.depth
                ),
            )
            .into());
        }
        let all = Figures::of(&fights.iter().collect_vec());
        let groups = fights.iter().into_group_map_by(|it| it.background);
        let backgrounds = BTreeMap::from_iter(
            groups
                .into_iter()
                .map(|(id, fights)| (id, Figures::of(&fights))),
        );
        if self.json {
            return Ok(print_json(
                &serde_json::json!({"depth": self.depth, "all": all, "backgrounds": backgrounds}),
            )?);
        }
        print(format_args!(
            "On depth {}. Turns, damage, level and health are means.\n",
            self.depth
        ))?;
        print(format_args!(
            "{:<18}fights   won  died  turns  taken  dealt  level  health",
            ""
        ))?;
        for (name, it) in backgrounds.iter().chain([(&"all", &all)]) {
            let Figures {
                fights,
                won,
                died,
                turns,
                damage_taken,
                damage_dealt,
                level,
                max_hp,
            } = it;
            print(format_args!(
                "{name:<18}{fights:>6}{won:>6}{died:>6}{turns:>7.1}{damage_taken:>7.1}{damage_dealt:>7.1}{level:>7.1}{max_hp:>8.1}"
            ))?;
        }
        Ok(())
    }

    /// There are none if its character does not get that deep.
    fn fights_of_game(&self, content: &Content, index: u64) -> Vec<Fight> {
        let (seed, background) = (
            nth_seed(self.seed, index),
            self.background
                .unwrap_or_else(|| nth_background(content, index)),
        );
        let mut app = GamePlugins::unwatched(content.clone()).into_app();
        let world = app.add_plugins(damage_tally_plugin).world_mut();
        let origin = origin_for(content, seed, background);
        session::open(
            world,
            seed,
            Opening::Game(&origin),
            BonesPool::of_heroes(content),
            default(),
        );
        let floor = FloorId::Dungeon(self.depth);
        let go_on_unless_there = |world: &mut World, _: &[GameEvent]| match world.resource::<Run>()
        {
            run if run.floor == floor && run.outcome.is_none() => Err(()),
            _ => Ok(()),
        };
        if play_out(world, &mut Bot::default(), u64::MAX, go_on_unless_there).is_ok() {
            return Vec::new();
        }
        let (arrival, memory) = (
            Snapshot::capture(world),
            world.resource::<MonsterMemory>().clone(),
        );
        let fight = |round| {
            world.insert_resource(memory.clone());
            resume_run(world, &arrival);
            world.insert_resource(PlayRng(Stream::Runs.generator(seed, &[round])));
            self.fight(world, background.as_str())
        };
        (0..self.repeat).filter_map(fight).collect()
    }

    fn fight(&self, world: &mut World, background: &'static str) -> Option<Fight> {
        let player = find_player(world)?;
        let (level, health) = (
            world.get::<Stats>(player)?.level,
            world.get::<Health>(player)?.max,
        );
        let foes = self.clear_floor_for_foes(world, world.get::<Position>(player)?.0)?;
        world.insert_resource(DamageTally::default());
        let (began, floor) = (
            world.resource::<Clock>().turn,
            world.resource::<Run>().floor,
        );
        let stop_when_decided = |world: &mut World, _: &[GameEvent]| match world.resource::<Run>() {
            Run {
                outcome: Some(Outcome::Died(_)),
                ..
            } => Err(Some(false)),
            run if run.floor != floor => Err(None),
            _ if foes
                .iter()
                .all(|&it| world.get::<Health>(it).is_none_or(|it| it.current <= 0)) =>
            {
                Err(Some(true))
            }
            _ => Ok(()),
        };
        let is_won = play_out(
            world,
            &mut Bot::default(),
            began + LONGEST_FIGHT,
            stop_when_decided,
        )
        .err()
        .flatten();
        let tally = world.resource::<DamageTally>();
        Some(Fight {
            background,
            is_won,
            level,
            health,
            turns: world.resource::<Clock>().turn - began,
            damage_taken: tally.taken.values().sum(),
            damage_dealt: tally.dealt,
        })
    }

    /// Companions stay. The foes are already hunting.
    fn clear_floor_for_foes(&self, world: &mut World, here: Cell) -> Option<Vec<Entity>> {
        let mut others =
            world.query_filtered::<(Entity, &Position), (With<Monster>, Without<Ally>)>();
        for (monster, cell) in Vec::from_iter(others.iter(world).map(|(entity, at)| (entity, at.0)))
        {
            world.despawn(monster);
            world.resource_mut::<Occupancy>().0.set(cell, None);
        }
        let (map, sight) = (world.resource::<Map>(), world.resource::<Sight>());
        let open = here
            .disc(STEPS_APART)
            .filter(|&it| map.is_ground(it) && sight.in_view.has(it));
        let spot = open.max_by_key(|it| it.steps_to(here))?;
        let foes: Vec<_> = self
            .monsters
            .iter()
            .map(|&kind| spawn_near(world, kind, spot, PACK_REACH))
            .collect::<Option<_>>()?;
        foes.iter()
            .for_each(|&it| _ = world.entity_mut(it).insert(Awareness::hunting(here)));
        settle(world);
        Some(foes)
    }
}
