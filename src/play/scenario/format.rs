//! What a scenario file holds.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    expect::Expectation,
    player::PlayerSpec,
    script::ScriptStep,
    state::{ShieldSpec, StartingState},
};
use crate::{
    content::*,
    engine::{Bones, GameMode},
    grid::Cell,
};

pub const PLAYER: char = '@';
pub const LIT_FLOOR: char = '.';
pub const DARK_FLOOR: char = ',';
pub const NO_MAGIC_FLOOR: char = '_';
pub const WALL: char = '#';

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub map: Vec<String>,
    #[serde(default = "one", deserialize_with = "within::<_, 0, 100>")]
    pub depth: i32,
    /// Wanderers come, factions keep their accounts, and quests begin by themselves.
    #[serde(default)]
    pub campaign: bool,
    #[serde(default)]
    pub mode: GameMode,
    /// The branches that have been taken.
    #[serde(default)]
    pub route: Vec<Id<RegionDef>>,
    /// The deepest floor reached so far, if that is below `depth`.
    #[serde(default, deserialize_with = "within::<_, 0, 100>")]
    pub deepest: i32,
    #[serde(default)]
    pub player: PlayerSpec,
    #[serde(default)]
    pub creatures: BTreeMap<char, CreatureSpec>,
    #[serde(default)]
    pub ghosts: BTreeMap<char, GhostSpec>,
    /// Items on the floor.
    #[serde(default)]
    pub items: BTreeMap<char, Id<ItemDef>>,
    /// Letters for any terrain and any cloud. One of them can be a creature's or an item's too.
    #[serde(default)]
    pub terrain: BTreeMap<char, Id<TerrainDef>>,
    #[serde(default)]
    pub clouds: BTreeMap<char, Id<CloudDef>>,
    /// Monsters and powers defined for this scene alone.
    #[serde(default)]
    pub monsters: Table<MonsterDef>,
    #[serde(default)]
    pub powers: Table<PowerDef>,
    #[serde(default)]
    pub actions: Vec<ScriptStep>,
    #[serde(default)]
    pub expect: Vec<Expectation>,
    /// What the tutorial says, if this is a part of it.
    #[serde(default)]
    pub lesson: Option<Lesson>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    pub steps: Vec<LessonStep>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    pub says: String,
    /// It ends when all of these hold. With none, it is only to be read.
    #[serde(default)]
    pub until: Vec<Expectation>,
}

const fn one() -> i32 {
    1
}

const fn full() -> i32 {
    100
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreatureSpec {
    /// Left out for a ghost.
    #[serde(default)]
    pub kind: Option<Id<MonsterDef>>,
    #[serde(default = "full", deserialize_with = "within::<_, 1, 100>")]
    pub hp_percent: i32,
    #[serde(default = "full", deserialize_with = "percent")]
    pub stamina_percent: i32,
    #[serde(default)]
    pub shield: ShieldSpec,
    #[serde(default)]
    pub status: Vec<StartingState>,
    /// The property that makes it an elite.
    #[serde(default)]
    pub elite: Option<Id<StatusDef>>,
    /// The far end of its route, as a column and a row.
    #[serde(default)]
    pub patrols_to: Option<Cell>,
}

/// Whose bones must rise.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum GhostSpec {
    Hero(Id<Life>),
    /// The file in the home whose depth is nearest the scene's, if there is any.
    FromHome,
    Bones {
        life: Box<Life>,
        #[serde(default)]
        slain_by: Vec<String>,
        /// It keeps to a grave, with its companion beside it and its killer near.
        #[serde(default)]
        grave: bool,
    },
}

impl GhostSpec {
    /// The bones that it spells out, if it does.
    pub fn own_bones(&self) -> Option<Result<Bones, String>> {
        let Self::Bones { life, slain_by, .. } = self else {
            return None;
        };
        Some(Bones::checked(
            "scenario.ron".into(),
            Life::clone(life),
            slain_by,
        ))
    }
}

impl Scene {
    pub fn has_definitions(&self) -> bool {
        self.monsters.ids().count() + self.powers.ids().count() + self.player.books.len() > 0
    }

    pub fn define_in(&self, content: &mut Definitions) {
        content.monsters.overlay(self.monsters.clone());
        content.powers.overlay(self.powers.clone());
        let look = content
            .books
            .covers
            .first()
            .unwrap_or(&content.books.tome.guise)
            .1;
        for (kind, spells) in self.player.own_books() {
            let book = ItemDef::spellbook("spellbook".into(), look, spells.clone());
            content.items.insert(kind, book);
        }
    }

    /// Each symbol of the map, with its cell.
    pub fn symbols(&self) -> impl Iterator<Item = (Cell, char)> {
        let rows = self.map.iter().zip(0..);
        rows.flat_map(|(row, y)| {
            row.chars()
                .zip(0..)
                .map(move |(symbol, x)| (Cell::new(x, y), symbol))
        })
    }

    pub fn is_creature(&self, symbol: char) -> bool {
        self.creatures.contains_key(&symbol) || self.ghosts.contains_key(&symbol)
    }

    pub fn terrain_of(&self, content: &Content, symbol: char) -> Option<Id<TerrainDef>> {
        let usual = || {
            terrain_for(
                content,
                if self.is_figure(symbol) {
                    LIT_FLOOR
                } else {
                    symbol
                },
            )
        };
        self.terrain.get(&symbol).copied().or_else(usual)
    }

    /// Whether a symbol stands for something on a floor, and not for terrain.
    pub fn is_figure(&self, symbol: char) -> bool {
        symbol == PLAYER
            || self.is_creature(symbol)
            || self.items.contains_key(&symbol)
            || self.clouds.contains_key(&symbol)
    }
}

pub fn terrain_for(content: &Content, symbol: char) -> Option<Id<TerrainDef>> {
    let symbol = match symbol {
        DARK_FLOOR | NO_MAGIC_FLOOR => LIT_FLOOR,
        ' ' => WALL,
        other => other,
    };
    content
        .terrain
        .iter()
        .find(|(_, terrain)| terrain.symbol == Some(symbol))
        .map(|(id, _)| id)
}
