//! The player as a scenario describes them, and making them so.

use std::collections::BTreeMap;

use bevy::prelude::*;
use itertools::Itertools;
use serde::Deserialize;

use super::state::{ShieldSpec, StartingState};
use crate::{
    content::{percent, *},
    engine::*,
    features::{
        challenges::components::Challenges,
        character::beginning::{give_standing, spawn_player},
        embrace::components::{Blocked, BurntOut, Calling, Schooling, Strain, Taint},
        factions::components::Membership,
    },
    grid::Cell,
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct PlayerSpec {
    pub name: String,
    pub species: Option<Id<SpeciesDef>>,
    pub background: Option<Id<BackgroundDef>>,
    pub sex: Sex,
    #[serde(deserialize_with = "within::<_, 1, MAX_LEVEL>")]
    pub level: i32,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub strength: i32,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub intelligence: i32,
    pub skills: BTreeMap<Skill, u8>,
    #[serde(deserialize_with = "within::<_, 1, 100>")]
    pub hp_percent: i32,
    #[serde(deserialize_with = "percent")]
    pub stamina_percent: i32,
    /// Unspent experience, on top of what the level takes.
    pub pool: u16,
    pub guild: bool,
    pub gold: u16,
    /// For a member, in place of the rank that goes with their standing.
    pub rank: Option<u8>,
    /// The quests that are underway, and the kinds that have been slain.
    pub quests: Vec<Id<QuestDef>>,
    pub slain: Vec<Id<MonsterDef>>,
    /// The kinds of monster that hold no secrets.
    pub studied: Vec<Id<MonsterDef>>,
    pub channels: bool,
    /// Starts out holding the Source, with this much mana.
    pub mana: Option<u16>,
    /// Without this, one who channels is trained.
    pub standing: Option<Standing>,
    /// How many sicknesses of the spark have come and gone.
    pub sicknesses: u8,
    /// In pools of mana spent.
    pub taint: u8,
    #[serde(deserialize_with = "within::<_, 0, 2>")]
    pub strain: i32,
    pub saidin_cleansed: bool,
    /// The ter'angreal and books among `items` that are not yet known.
    pub unknown: Vec<Id<ItemDef>>,
    pub blocked: bool,
    pub burnt_out: bool,
    pub shield: ShieldSpec,
    pub status: Vec<StartingState>,
    pub spells: Vec<Id<SpellDef>>,
    pub items: Vec<Id<ItemDef>>,
    pub equipment: Vec<Id<ItemDef>>,
    /// Ordinary spellbooks made for this scene.
    pub books: Vec<Vec<Id<SpellDef>>>,
    pub god: Option<Id<GodDef>>,
    pub piety: u8,
    pub mutations: BTreeMap<Id<MutationDef>, u8>,
    pub challenges: Vec<Id<ChallengeDef>>,
    pub knacks: Vec<Id<KnackDef>>,
    /// For the kinds among `items` and `equipment` that are not plain.
    pub makes: BTreeMap<Id<ItemDef>, Make>,
}

impl PlayerSpec {
    /// The kind of item that each of `books` is, and its spells.
    pub fn own_books(&self) -> impl Iterator<Item = (Id<ItemDef>, &Vec<Id<SpellDef>>)> {
        self.books
            .iter()
            .zip(1..)
            .map(|(spells, number)| (Id::new(&format!("scene_book_{number}")), spells))
    }
}

impl Default for PlayerSpec {
    fn default() -> Self {
        Self {
            name: "Wanderer".into(),
            species: None,
            background: None,
            sex: Sex::Female,
            level: 1,
            strength: 10,
            intelligence: 12,
            skills: BTreeMap::new(),
            hp_percent: 100,
            stamina_percent: 100,
            pool: 0,
            guild: false,
            gold: 0,
            rank: None,
            quests: Vec::new(),
            slain: Vec::new(),
            studied: Vec::new(),
            channels: true,
            mana: None,
            standing: None,
            sicknesses: 0,
            taint: 0,
            strain: 0,
            saidin_cleansed: false,
            unknown: Vec::new(),
            blocked: false,
            burnt_out: false,
            shield: ShieldSpec::default(),
            status: Vec::new(),
            spells: Vec::new(),
            items: Vec::new(),
            equipment: Vec::new(),
            books: Vec::new(),
            god: None,
            piety: 0,
            mutations: BTreeMap::new(),
            challenges: Vec::new(),
            knacks: Vec::new(),
            makes: BTreeMap::new(),
        }
    }
}

pub fn place_player(world: &mut World, spec: &PlayerSpec, content: &Content, cell: Cell) -> Entity {
    let mut skills = spec.skills.clone();
    skills.entry(Skill::Spellcasting).or_insert(1);
    let character = Character {
        name: plain_name(&spec.name),
        sex: spec.sex,
        species: spec.species.unwrap_or(content.rules.start.species),
        background: spec.background.unwrap_or(content.rules.start.background),
        strength: spec.strength,
        intelligence: spec.intelligence,
        skills: SkillLevels::from(skills),
        spells: spec.spells.clone(),
        in_guild: spec.guild,
        oaths: Vec::new(),
        faith: spec.god.map(|god| Faith {
            god,
            piety: spec.piety.into(),
        }),
        mutations: spec.mutations.clone(),
        knacks: spec.knacks.iter().copied().unique().collect(),
    };
    let calling = Calling::of(&content[character.background].skills);
    let made = |kind, count| Item {
        kind,
        count,
        make: spec.makes.get(&kind).copied().unwrap_or_default(),
    };
    let equipment = spec.equipment.iter().map(|&kind| {
        let mut item = made(kind, 1);
        item.make.hidden = false;
        item
    });
    let entity = spawn_player(world, character, equipment, spec.channels);
    world.resource_mut::<Occupancy>().0.set(cell, Some(entity));

    let usual = if spec.channels {
        Standing::Trained
    } else {
        Standing::Outsider
    };
    give_standing(world, entity, spec.standing.unwrap_or(usual), calling);
    world.resource_mut::<Run>().saidin_cleansed = spec.saidin_cleansed;
    let items: Vec<_> = spec
        .items
        .iter()
        .copied()
        .chain(spec.own_books().map(|(kind, _)| kind))
        .collect();
    for &kind in items
        .iter()
        .chain(&spec.equipment)
        .filter(|kind| !spec.unknown.contains(kind))
    {
        world.resource_mut::<Unidentified>().reveal(kind);
    }
    for &kind in &spec.studied {
        world
            .resource_mut::<MonsterMemory>()
            .study(kind, &content[kind]);
    }
    let mut player = world.entity_mut(entity);
    let spent = experience::needed_for(&content.rules.growth, spec.level);
    player.insert((
        Position(cell),
        Experience {
            spent,
            pool: i64::from(spec.pool) * experience::POINT,
        },
    ));
    if let Some(mut pack) = player.get_mut::<Pack>() {
        items
            .iter()
            .for_each(|&kind| pack.add(made(kind, content[kind].stack.max())));
    }
    let quests = spec
        .quests
        .iter()
        .map(|&quest| (quest, QuestStage::Underway))
        .collect();
    player.insert((
        Purse(spec.gold.into()),
        Journal {
            quests,
            slain: spec.slain.iter().copied().collect(),
            ..default()
        },
    ));
    if let Some((rank, mut membership)) = spec.rank.zip(player.get_mut::<Membership>()) {
        membership.rank = rank.into();
    }
    Challenges(spec.challenges.iter().copied().collect()).give_to(&mut player);
    player.insert(Taint(i32::from(spec.taint) * Taint::POOL));
    player
        .entry::<Schooling>()
        .and_modify(|mut schooling| schooling.sicknesses = spec.sicknesses.into());
    if spec.strain > 0 {
        player.insert(Strain(spec.strain as u8));
    }
    if spec.blocked {
        player.insert(Blocked);
    }
    if spec.burnt_out {
        player.insert(BurntOut);
    } else if let Some(mana) = spec.mana.filter(|&mana| mana > 0 && spec.channels) {
        player.insert(Holding::of(mana.into()));
    }
    entity
}
