//! What the character knows, as one line of JSON.

use std::{borrow::Cow, collections::BTreeMap};

use bevy::prelude::*;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{
    Letters,
    open_actions::{self, Offer},
};
use crate::{
    content::{HazardKind, Id, ItemDef, MonsterDef, Slot, SpellDef, Stairs, Stat, TerrainDef},
    engine::{
        EventKind, GameEvent, GameMode, Gathering, Item, Outcome, PackIndex,
        view::{Attack, Contact, Knowledge, Log, consult_with, names, status_lines},
    },
    features::{
        abilities::view::chance_to_make,
        awareness::view::{awareness_of, is_at_peace},
        town::view::Townsfolk,
    },
    grid::{Cell, Grid},
    play::narration::name_of,
};

#[derive(Serialize)]
struct Observation<'a> {
    turn: u64,
    depth: i32,
    outcome: Option<&'static str>,
    player: Character<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Vec<String>>,
    creatures: Vec<Creature>,
    log: Vec<String>,
    /// The cells on which something is about to land.
    marked: Vec<Cell>,
    pack: &'a RawValue,
    equipment: &'a RawValue,
    spells: Vec<Spell>,
    actions: Vec<Cow<'a, str>>,
    offers: Vec<Offer>,
}

#[derive(Serialize)]
struct Character<'a> {
    hp: i32,
    max_hp: i32,
    position: Cell,
    level: i32,
    gold: i32,
    stamina_percent: i32,
    holding: bool,
    mana: i32,
    capacity: i32,
    statuses: Vec<&'a str>,
    /// The lines of the window's sidebar.
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Creature {
    letter: Option<char>,
    name: String,
    position: Cell,
    ally: bool,
    /// These are `None` for a creature that is only sensed.
    kind: Option<Id<MonsterDef>>,
    hp_percent: Option<u64>,
    awareness: Option<&'static str>,
    gathering: bool,
}

#[derive(Serialize)]
struct Spell {
    id: Id<SpellDef>,
    mana: i32,
    /// In percent, with any embrace that must come first. 0 if it would be refused.
    chance: i64,
}

#[derive(Serialize)]
struct Stack {
    /// `None` while the character does not know what it is.
    id: Option<Id<ItemDef>>,
    name: String,
    count: i32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actions: Vec<String>,
}

/// The parts that seldom change, and cost most to word.
struct Belongings {
    pack: Box<RawValue>,
    equipment: Box<RawValue>,
    studies: Vec<String>,
}

/// Writes an observation after each action.
pub struct Observer {
    pub letters: Letters,
    shows_map: bool,
    belongings: Option<Belongings>,
}

impl Observer {
    pub fn new(world: &World, shows_map: bool) -> Self {
        Self {
            letters: Letters::new(world),
            shows_map,
            belongings: None,
        }
    }

    /// Appends the line to `out`. `events` are those since the last one.
    pub fn observe(&mut self, world: &mut World, events: &[GameEvent], out: &mut Vec<u8>) {
        let log = world.resource_mut::<Log>().take_unread();
        let is_uneventful = events
            .iter()
            .all(|it| matches!(it.kind, EventKind::Stepped | EventKind::Refused(_)));
        consult_with::<(Knowledge, Townsfolk), _>(world, |(knowledge, townsfolk)| {
            // No event tells of what a wish brings.
            self.belongings
                .take_if(|_| !is_uneventful || knowledge.run.mode == GameMode::Sandbox);
            self.letters.update(&knowledge);
            let belongings = self.belongings.take().or_else(|| belongings(&knowledge))?;
            serde_json::to_writer(
                out,
                &self.observation(&knowledge, &townsfolk, &belongings, log),
            )
            .ok();
            self.belongings = Some(belongings);
            Some(())
        });
    }

    fn observation<'a>(
        &self,
        knowledge: &'a Knowledge,
        townsfolk: &Townsfolk,
        belongings: &'a Belongings,
        log: Vec<String>,
    ) -> Observation<'a> {
        let (me, everyone) = (&knowledge.me, knowledge.creatures.everyone());
        let spell = |&id: &Id<SpellDef>| Spell {
            id,
            mana: knowledge.content[id].level,
            chance: chance_to_make(knowledge, Attack::plain(id)).map_or(0, |it| it.whole_percent()),
        };
        let mut actions = open_actions::open_actions(knowledge, &everyone, &self.letters);
        if knowledge.run.outcome.is_none() {
            actions.extend(belongings.studies.iter().map(|it| Cow::Borrowed(&**it)));
        }
        Observation {
            turn: knowledge.clock.turn,
            depth: knowledge.run.floor.depth(),
            outcome: knowledge.run.outcome.as_ref().map(Outcome::word),
            player: Character {
                hp: me.health.current,
                max_hp: me.health.max,
                position: knowledge.here(),
                level: me.stats.level,
                gold: me.purse.0,
                stamina_percent: me.stamina.percent(),
                holding: me.holding.is_some(),
                mana: me.holding.map_or(0, |it| it.mana),
                capacity: me.stats[Stat::Capacity],
                statuses: me.statuses.ids().map(Id::as_str).collect(),
                notes: status_lines(knowledge)
                    .into_iter()
                    .map(|it| it.card.title)
                    .collect(),
            },
            map: self.shows_map.then(|| map_rows(knowledge, &self.letters)),
            creatures: everyone
                .iter()
                .map(|it| creature(knowledge, it, &self.letters))
                .collect(),
            log,
            marked: knowledge.floor.marked().collect(),
            pack: &belongings.pack,
            equipment: &belongings.equipment,
            spells: me.stats.spells.iter().map(spell).collect(),
            actions,
            offers: open_actions::offers(knowledge, townsfolk, &everyone),
        }
    }
}

fn creature(knowledge: &Knowledge, contact: &Contact, letters: &Letters) -> Creature {
    let foe = contact.foe;
    Creature {
        letter: letters.at(contact.cell),
        name: name_of(knowledge, contact),
        position: contact.cell,
        ally: contact.is_friend(),
        kind: foe.map(|it| it.id),
        hp_percent: foe.map(|it| it.health_percent()),
        awareness: foe.map(|it| {
            if is_at_peace(it) {
                "at_peace"
            } else {
                awareness_of(it).word()
            }
        }),
        gathering: foe.is_some_and(|it| it.get::<Gathering>().is_some()),
    }
}

fn belongings(knowledge: &Knowledge) -> Option<Belongings> {
    let stack = |item: Item, index: Option<PackIndex>| Stack {
        id: Some(item.kind).filter(|&it| !knowledge.unidentified.hides(it)),
        name: names::item(&knowledge.content, &knowledge.unidentified, item).into(),
        count: item.count,
        actions: index.map_or_else(Vec::new, |it| open_actions::with_item(knowledge, it)),
    };
    let pack = Vec::from_iter(
        knowledge
            .me
            .pack
            .iter()
            .map(|(index, item)| stack(item, Some(index))),
    );
    let worn = knowledge.me.equipment.slots.iter();
    let worn: BTreeMap<Slot, _> = worn
        .map(|(&slot, &item)| (slot, stack(item, None)))
        .collect();
    Some(Belongings {
        pack: to_raw_value(&pack).ok()?,
        equipment: to_raw_value(&worn).ok()?,
        studies: open_actions::studies(knowledge).collect(),
    })
}

/// One symbol for each sort of ground, whatever a region or a mod makes it of.
fn symbol(terrain: &TerrainDef) -> char {
    match (terrain.stairs, terrain.hazard_kind()) {
        _ if terrain.portal.is_some() => '0',
        (Some(Stairs::Down), _) => '>',
        (Some(Stairs::Up), _) => '<',
        (_, Some(HazardKind::Water)) => '"',
        (_, Some(HazardKind::Chasm)) => ':',
        (_, Some(_)) => '^',
        _ if terrain.solid && terrain.opens_to.is_some() => '+',
        _ if terrain.uses().next().is_some() => '&',
        _ if terrain.solid => '#',
        _ => '.',
    }
}

/// The floor as it is remembered. A space is a cell that has never been seen.
pub fn map_rows(knowledge: &Knowledge, letters: &Letters) -> Vec<String> {
    let (floor, area) = (&knowledge.floor, knowledge.floor.map.area());
    let mut symbols = Grid::filled(area, ' ');
    let ground = floor
        .map
        .tiles()
        .map(|(cell, tile)| (cell, symbol(&knowledge.content[tile])));
    let creatures = knowledge.creatures.everyone().into_iter();
    let drawn = (ground.chain(floor.map.items.iter().map(|it| (it.cell, '*'))))
        .chain(floor.clouds().map(|it| (it.0, '~')))
        .chain(creatures.filter_map(|it| Some((it.cell, letters.at(it.cell)?))))
        .chain([(knowledge.here(), '@')]);
    drawn.for_each(|(cell, it)| symbols.set(cell, it));
    let row = |y| {
        (0..area.width)
            .filter_map(|x| symbols.get(Cell::new(x, y)))
            .collect()
    };
    (0..area.height).map(row).collect()
}
