//! The state of a run as the JSON reports give it. Unlike the screen, these tell the whole truth.

mod event_names;
mod tally;

use std::collections::BTreeMap;

use bevy::prelude::*;
use itertools::Itertools;
use serde::Serialize;

use super::Cast;
use crate::{
    content::{
        Content, FactionDef, GodDef, Id, ItemDef, KnackDef, MutationDef, QuestDef, Sense,
        SkillLevels, SpellDef, Stat, WorldDef,
    },
    engine::{view::Log, *},
    features::{
        awareness::components::Awareness,
        embrace::{
            components::{Blocked, BurntOut, Shielded, Strain},
            view::report::PowerReport,
        },
        factions::components::Membership,
        health_bar::components::HealthBar,
    },
    grid::Cell,
};

pub use tally::Tally;

#[derive(Debug, Serialize)]
pub struct Report {
    pub turn: u64,
    pub hash: StateHash,
    depth: i32,
    outcome: Option<&'static str>,
    pub log: Vec<String>,
    player: Body,
    /// In whole points.
    experience: BTreeMap<&'static str, i64>,
    skills: SkillLevels,
    spells: Vec<Id<SpellDef>>,
    god: Option<Id<GodDef>>,
    piety: i32,
    mutations: BTreeMap<Id<MutationDef>, u8>,
    knacks: Vec<Id<KnackDef>>,
    /// How many of each kind.
    pack: BTreeMap<Id<ItemDef>, i32>,
    #[serde(flatten)]
    power: PowerReport,
    gold: i32,
    faction: Option<Id<FactionDef>>,
    rank: usize,
    outlawed: bool,
    guild: bool,

    quests: BTreeMap<Id<QuestDef>, QuestStage>,
    /// The other world that the player is in.
    world: Option<Id<WorldDef>>,

    /// How many are alive on the floor, with a letter or without.
    monsters: usize,
    creatures: BTreeMap<char, Creature>,
}

#[derive(Debug, Default, Serialize)]
struct Body {
    hp: i32,
    max_hp: i32,
    mana: i32,
    capacity: i32,
    stamina_percent: Option<i32>,
    /// The percent that rest can bring it back to.
    stamina_ceiling: Option<i32>,
    strain: u8,
    gathering: bool,
    /// How many are in the circle that it leads, or 0.
    circle: usize,
    holding: bool,
    burnt_out: bool,
    blocked: bool,
    light_covered: bool,
    /// Held and tied points.
    shield: BTreeMap<&'static str, i32>,
    level: i32,
    position: Option<Cell>,
    statuses: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
struct Creature {
    #[serde(flatten)]
    body: Body,
    /// `None` once it is dead or on another floor.
    kind: Option<&'static str>,
    perceived: &'static str,
    sense: Option<String>,
    awareness: Option<&'static str>,
    ally: bool,
    bar: Option<HealthBar>,
}

impl Report {
    /// `None` if no run has begun.
    pub fn of(world: &mut World) -> Option<Self> {
        let player = find_player(world)?;
        let cast = world.get_resource::<Cast>().cloned().unwrap_or_default();
        let letters: Vec<_> = cast
            .letters()
            .map(|letter| (letter, cast.find(world, letter)))
            .collect();
        let monsters = world.query::<&Monster>().iter(world).count();
        let (run, &earned) = (
            world.get_resource::<Run>()?,
            world.get::<Experience>(player)?,
        );
        let log = world
            .get_resource::<Log>()
            .into_iter()
            .flat_map(|log| log.latest(usize::MAX));
        let (journal, membership) = (
            world.get::<Journal>(player)?,
            world.get::<Membership>(player),
        );
        let character = world.get::<Character>(player)?;
        Some(Self {
            turn: world.resource::<Clock>().turn,
            hash: Snapshot::capture(world).hash(),
            depth: run.floor.depth(),
            outcome: run.outcome.as_ref().map(Outcome::word),
            log: log.map(ToString::to_string).collect(),
            player: Body::of(world.entity(player)),
            experience: BTreeMap::from([
                ("pool", earned.pool / experience::POINT),
                ("total", earned.total() / experience::POINT),
                (
                    "value",
                    experience::value(&world.resource::<Content>().rules.growth, earned),
                ),
            ]),
            skills: character.skills,
            spells: character.spells.clone(),
            god: character.faith.map(|faith| faith.god),
            piety: character.faith.map_or(0, |faith| faith.piety),
            mutations: character.mutations.clone(),
            knacks: character.knacks.clone(),
            pack: world
                .get::<Pack>(player)?
                .iter()
                .map(|(_, item)| (item.kind, item.count))
                .into_grouping_map()
                .sum()
                .into_iter()
                .collect(),
            gold: world.get::<Purse>(player)?.0,
            faction: membership.map(|it| it.faction),
            rank: membership.map_or(0, |it| it.rank),
            outlawed: !journal.outlawed_by.is_empty(),
            guild: character.in_guild,
            quests: journal.quests.clone(),
            world: match run.floor {
                FloorId::World(world, _) => Some(world),
                _ => None,
            },
            power: PowerReport::of(world, player)?,
            monsters,
            creatures: letters
                .into_iter()
                .map(|(letter, entity)| {
                    (
                        letter,
                        Creature::of(entity.map(|entity| world.entity(entity))),
                    )
                })
                .collect(),
        })
    }
}

impl Body {
    fn of(entity: EntityRef) -> Self {
        let health = entity.get::<Health>().copied().unwrap_or_default();
        let (stats, holding) = (entity.get::<Stats>(), entity.get::<Holding>());
        let shield = entity.get::<Shielded>().cloned().unwrap_or_default();
        let statuses = entity.get::<Statuses>().into_iter().flat_map(Statuses::ids);
        Self {
            hp: health.current,
            max_hp: health.max,
            mana: holding.map_or(0, |holding| holding.mana),
            capacity: stats
                .filter(|_| entity.contains::<Channeler>())
                .map_or(0, |stats| stats[Stat::Capacity]),
            stamina_percent: entity.get::<Stamina>().map(|stamina| stamina.percent()),
            stamina_ceiling: entity.get::<Stamina>().map(|it| it.ceiling()),
            strain: entity.get::<Strain>().map_or(0, |it| it.0),
            gathering: entity.contains::<Gathering>(),
            circle: entity.get::<Leading>().map_or(0, |it| it.members.len() + 1),
            holding: holding.is_some(),
            burnt_out: entity.contains::<BurntOut>(),
            light_covered: entity.get::<Equipment>().is_some_and(|it| it.light_covered),
            blocked: entity.contains::<Blocked>(),
            shield: [
                ("held", shield.held_points()),
                ("tied", shield.tied_points()),
            ]
            .into(),
            level: stats.map_or(0, |stats| stats.level),
            position: entity.get::<Position>().map(|at| at.0),
            statuses: statuses.map(|status| status.as_str()).collect(),
        }
    }
}

impl Creature {
    fn of(entity: Option<EntityRef>) -> Self {
        let perception = entity
            .and_then(|entity| entity.get::<Perceived>())
            .map(|it| it.now)
            .unwrap_or_default();
        Self {
            body: entity.map(Body::of).unwrap_or_default(),
            kind: entity
                .and_then(|entity| entity.get::<Monster>())
                .map(|monster| monster.kind()),
            perceived: match perception {
                Perception::Unseen => "unseen",
                Perception::Partial(_) => "partial",
                Perception::Full(_) => "full",
            },
            sense: perception.sense().map(Sense::id),
            awareness: entity
                .and_then(|entity| entity.get::<Awareness>())
                .map(|awareness| awareness.word()),
            ally: entity.is_some_and(|entity| entity.contains::<Ally>()),
            bar: entity.and_then(|entity| entity.get::<HealthBar>()).copied(),
        }
    }
}
