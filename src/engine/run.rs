//! The facts about a run as a whole.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Uid;
use crate::{
    content::{
        CloudDef, Content, Id, Labelled, MonsterDef, RegionDef, Road, RoadDepth, Scenery,
        StatusDef, TerrainDef, WorldDef, say, text,
    },
    grid::Cell,
};

/// Names a floor. Only the one that the player is on is live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FloorId {
    /// Counted downwards from 1.
    Dungeon(i32),
    Town,
    /// The dream of the floor at this depth.
    Dream(i32),
    /// Another world, and the deepest floor that had been reached on entering it.
    World(Id<WorldDef>, i32),
}

impl FloorId {
    /// The town is at 0.
    pub fn at_depth(depth: i32) -> Self {
        if depth == 0 {
            Self::Town
        } else {
            Self::Dungeon(depth)
        }
    }

    pub fn depth(self) -> i32 {
        match self {
            Self::Town => 0,
            Self::Dungeon(depth) | Self::Dream(depth) | Self::World(_, depth) => depth,
        }
    }

    pub fn scenery<'a>(self, content: &'a Content, road: &Road) -> Scenery<'a> {
        let Self::World(world, _) = self else {
            return content.scenery_at(road.at(self.depth()));
        };
        let WorldDef {
            ref name,
            floor,
            wall_colour,
            floor_colour,
            daylight,
            ..
        } = content[world];
        Scenery {
            name,
            floor,
            wall_colour,
            floor_colour,
            daylight,
        }
    }

    /// Whether it is kept once the player has left it.
    pub fn is_lasting(self) -> bool {
        matches!(self, Self::Town | Self::Dungeon(_))
    }

    /// The floor that a fall from this one lands on.
    pub fn below(self, content: &Content) -> Option<Self> {
        let is_open = self.is_lasting() && self.depth() < content.last_depth();
        is_open.then(|| Self::Dungeon(self.depth() + 1))
    }
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub seed: u64,
    pub floor: FloorId,
    pub deepest: i32,
    pub kills: u32,
    pub saidin_cleansed: bool,
    pub mode: GameMode,
    /// Wanderers come, the seal weakens and quests begin by themselves. A scenario can do without.
    pub is_campaign: bool,
    /// The turns spent on mending the seal.
    pub mended: i32,
    pub revivals: u32,
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "crate::content::is_default")]
    pub road: Road,
    /// A run that was saved before there were forks keeps to the main road.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_forks: bool,
}

impl Run {
    pub fn depth_on_road(&self) -> RoadDepth<'_> {
        self.road.at(self.floor.depth())
    }

    /// Whether the player has yet to choose which region holds this depth.
    pub fn is_undecided(&self, content: &Content, depth: i32) -> bool {
        self.has_forks
            && self.deepest < content.head_of_region(depth)
            && content.regions_at(depth).len() > 1
    }

    /// The regions that the stairs down from here lead to, if they lead to more than one.
    pub fn fork(&self, content: &Content) -> Vec<Id<RegionDef>> {
        let below = self
            .floor
            .below(content)
            .map(FloorId::depth)
            .filter(|&it| self.is_undecided(content, it));
        below
            .into_iter()
            .flat_map(|it| content.regions_at(it))
            .map(|it| it.0)
            .collect()
    }
}

/// The terms of a run. The records keep each apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GameMode {
    #[default]
    Standard,
    /// The seed is the date, and only the Heroes rise, so everyone plays the same dungeon.
    Daily,
    /// Death returns the player to the town.
    Forgiving,
    /// For trying content: as forgiving, with wishes, and leaving no bones or memory.
    Sandbox,
}

impl GameMode {
    pub fn is_mortal(self) -> bool {
        matches!(self, Self::Standard | Self::Daily)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Died(Killer),
}

impl Outcome {
    /// As the JSON reports give it.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Died(_) => "died",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Killer {
    Monster(Id<MonsterDef>),
    /// The ghost of the character with this name.
    Ghost(String),
    /// One of this kind, grown on killing an earlier character.
    Bane(Id<MonsterDef>),
    Status(Id<StatusDef>),
    Cloud(Id<CloudDef>),
    Terrain(Id<TerrainDef>),
    /// The player's own spell or item.
    Own,
}

impl Killer {
    /// As the JSON reports give it.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Monster(kind) => kind.as_str(),
            Self::Ghost(_) => "ghost",
            Self::Bane(_) => "ghosts_killer",
            Self::Status(status) => status.as_str(),
            Self::Cloud(cloud) => cloud.as_str(),
            Self::Terrain(terrain) => terrain.as_str(),
            Self::Own => "self",
        }
    }

    /// As bones remember it, to follow "slain by".
    pub fn phrase(&self, content: &Content) -> String {
        match self {
            Self::Monster(kind) | Self::Bane(kind) => content[*kind].one(content.language()).into(),
            Self::Ghost(name) => say!(content, "killer.ghost_of", name),
            Self::Status(status) => content[*status]
                .noun
                .clone()
                .unwrap_or_else(|| text!(content, "killer.lingering_ill").into()),
            Self::Cloud(cloud) => content[*cloud].name.clone(),
            Self::Terrain(terrain) => content.language().the(&content[*terrain].name).into(),
            Self::Own => text!(content, "killer.blast_gone_astray").into(),
        }
    }
}

/// Hands out [`Uid`]s.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Uids(u32);

impl Uids {
    pub fn issued(self) -> u32 {
        self.0
    }

    pub fn fresh(&mut self) -> Uid {
        self.0 += 1;
        Uid(self.0)
    }
}

/// The player walks a dream of the floor.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dreaming {
    /// Where the body lies.
    pub body: Cell,
    pub ends_on_round: u64,
}

impl Labelled for GameMode {
    const GROUP: &str = "mode";
}
